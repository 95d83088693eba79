package main

import (
	"context"
	"errors"
	"flag"
	"os"
	"path/filepath"

	"github.com/nqueens/nqueens"
)

func mergeCommand(flags *flag.FlagSet) action {
	var auditor nqueens.Counter
	units := flags.Int("audit", 0,
		"first count so many random `UNITS` again, and check the total against the board's symmetry")
	flags.IntVar(&auditor.Workers, "workers", 0, "audit on `N` cores; 0 is all that fit GOMEMLIMIT")
	return func(ctx context.Context, c console, operands []string) error {
		paths := expandPatterns(operands)
		if !isSet(flags, "audit") {
			if isSet(flags, "workers") {
				return errors.New("-workers is for an audit: add -audit UNITS")
			}
			defer c.startMeter().stop()
			return c.printTotal(nqueens.Merge(ctx, paths...))
		}
		stop := c.watch(&auditor)
		total, err := auditor.Audit(ctx, *units, paths...)
		stop()
		return c.printTotal(total, err)
	}
}

// expandPatterns does what Windows shells leave undone. A file's own name is never taken for
// a pattern, and a pattern that matches nothing is kept, for the error to name.
func expandPatterns(operands []string) (paths []string) {
	for _, operand := range operands {
		matches := []string{operand}
		if _, err := os.Lstat(operand); err != nil {
			matches, _ = filepath.Glob(operand) // a malformed pattern matches nothing
		}
		if len(matches) == 0 {
			matches = []string{operand}
		}
		paths = append(paths, matches...)
	}
	return paths
}
