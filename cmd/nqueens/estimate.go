package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens"
)

func estimateCommand(flags *flag.FlagSet) action {
	var counter nqueens.Counter
	flags.IntVar(&counter.Workers, "workers", 0, "sample on `N` cores; 0 is all that fit GOMEMLIMIT")
	random := seedFlag(flags, "give the same estimate for the same `number`")
	tolerance := 0.01
	const usage = "run until the standard error is this `share` of the estimate, as in 0.05 or 5% (default 0.01)"
	flags.Func("tolerance", usage, func(text string) (err error) {
		tolerance, err = parseShare(text)
		return err
	})
	return func(ctx context.Context, c console, operands []string) error {
		p, err := c.problem(operands[0])
		if err != nil {
			return err
		}
		stop := c.watch(&counter)
		estimate, err := counter.Estimate(ctx, p, tolerance, random())
		stop()
		if estimate.Count == nil {
			return err
		}
		if err != nil && estimate.Count.Sign() == 0 {
			c.note("no sample has found a solution yet, so there is no estimate")
			return err
		}
		_, printErr := fmt.Fprintln(c.out, formatEstimate(estimate))
		return cmp.Or(printErr, err)
	}
}

func parseShare(text string) (float64, error) {
	number, isPercent := strings.CutSuffix(text, "%")
	share, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return 0, errors.New("write a number, as in 0.05 or 5%")
	}
	if isPercent {
		share /= 100
	}
	return share, nil
}

// formatEstimate gives about as many digits as the error leaves meaningful, and all those of an exact count.
func formatEstimate(e nqueens.Estimate) string {
	switch percent := 100 * e.RelErr; {
	case percent == 0:
		return fmt.Sprintf("%.0f ± 0%%", e.Count)
	case e.RelErr == 1: // the error is not yet known
		return fmt.Sprintf("%.0e ± ?", e.Count)
	case percent >= 10:
		return fmt.Sprintf("%.1e ± %.0f%%", e.Count, percent)
	default:
		decimals := max(2, int(math.Round(-math.Log10(e.RelErr))))
		return fmt.Sprintf("%.*e ± %.2g%%", decimals, e.Count, percent)
	}
}
