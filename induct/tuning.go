package induct

// K holds the search's parameters.
var K = [32]int{0: 1, 1: 30, 2: 1, 3: 1, 4: 1, 5: 1, 6: 3, 7: 0, 8: 256, 9: 1, 10: 500, 11: 4, 12: 1, 13: batchGates, 17: 1, 19: 1}

// St counts events.
var St [16]int

var debugFrame = func(*prover, int) {}
