//go:build !linux

package smt

import "os/exec"

func endWithParent(*exec.Cmd) {}
