package induct

// K holds the search's parameters.
var K = [32]int{0: 1, 1: 10, 2: 0, 3: 1, 4: 1, 5: 1, 6: 3, 7: 1, 8: 256, 9: 1, 10: 500, 11: 4, 12: 1, 15: 0, 16: 0, 17: 1, 13: batchGates}

// St counts events.
var St [16]int

var debugFrame = func(*prover, int) {}
