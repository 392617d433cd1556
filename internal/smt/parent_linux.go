package smt

import (
	"os/exec"
	"syscall"
)

// endWithParent covers a kill that cannot be caught: a busy Z3 does not see its input close.
func endWithParent(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
