package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"induce/check"
)

const (
	// quietStart keeps the line from flickering in a check that ends at once.
	quietStart = 400 * time.Millisecond
	// logInterval is the time between progress lines when standard error is not a terminal.
	logInterval = 10 * time.Second
)

// statusLine shares standard error between the progress line and the spec's Print.
type statusLine struct {
	mu         sync.Mutex
	width      int // of the terminal; 0 when there is none
	drawn      int // columns that the line now covers
	lastLogged time.Duration
}

func newStatusLine() *statusLine { return &statusLine{width: terminal(os.Stderr).Width} }

func (s *statusLine) show(p check.Progress) {
	line := fmt.Sprintf("%.0f s", p.Elapsed.Seconds())
	if p.Rows > 0 {
		line += fmt.Sprintf(", %d of %d decided", p.Decided, p.Rows)
	}
	if p.Activity != "" {
		line += ": " + p.Activity
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.width > 0 && p.Elapsed >= quietStart:
		s.drawn = s.width - 1
		fmt.Fprintf(os.Stderr, "\r%-*.*s", s.drawn, s.drawn, line)
	case s.width == 0 && p.Elapsed >= s.lastLogged+logInterval:
		s.lastLogged = p.Elapsed
		fmt.Fprintln(os.Stderr, line)
	}
}

func (s *statusLine) Write(text []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.erase()
	return os.Stderr.Write(text)
}

func (s *statusLine) clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.erase()
}

func (s *statusLine) erase() {
	if s.drawn > 0 {
		fmt.Fprintf(os.Stderr, "\r%s\r", strings.Repeat(" ", s.drawn))
		s.drawn = 0
	}
}
