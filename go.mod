module induce

go 1.26
