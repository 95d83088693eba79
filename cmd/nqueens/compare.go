package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/nqueens/nqueens"
)

// A compareRequest is what the flags of compare ask for.
type compareRequest struct {
	contest
	chosen []strategy // nil is all of them
	write  func(io.Writer, *contest) error
}

func compareCommand(flags *flag.FlagSet) action {
	r := &compareRequest{
		contest: contest{patience: time.Second, repeatFor: 200 * time.Millisecond},
		write:   writeComparisonText,
	}
	flags.Func("strategy", "compare only these `strategies`, with commas between them: "+strategyNames, r.choose)
	flags.Uint64Var(&r.limit, "limit", 0, "stop each search after `N` solutions; 0 is no limit")
	durationFlag(flags, &r.patience, "patience", "stop a strategy that takes longer than this `time`; 0 is no limit")
	durationFlag(flags, &r.repeatFor, "repeat", "repeat a short search for this `time`, and take the median")
	flags.Func("format", "write in this `format`: text (the default) or json", r.setFormat)
	return r.run
}

func (r *compareRequest) choose(names string) error {
	for name := range strings.SplitSeq(names, ",") {
		s, err := strategyNamed(strings.TrimSpace(name))
		if err != nil {
			return err
		}
		r.chosen = append(r.chosen, s)
	}
	return nil
}

func (r *compareRequest) setFormat(name string) error {
	switch strings.ToLower(name) {
	case "text":
		r.write = writeComparisonText
	case "json":
		r.write = writeComparisonJSON
	default:
		return errors.New("choose text or json")
	}
	return nil
}

func (r *compareRequest) run(ctx context.Context, c console, operands []string) (err error) {
	if r.problem, err = c.problem(operands[0]); err != nil {
		return err
	}
	if r.chosen == nil {
		r.chosen = strategies
	}
	if err := checkTaken(ctx, r.chosen, r.problem); err != nil {
		return err
	}
	meter := c.startMeter()
	err = r.hold(ctx, r.chosen, meter.update)
	meter.stop()
	if len(r.entrants) == 0 {
		return err
	}
	// The rows that are done are worth having, even after a timeout or Ctrl-C.
	if err := cmp.Or(r.write(c.out, &r.contest), err); err != nil {
		return err
	}
	if stopped := len(r.entrants) - len(r.finishers()); stopped > 0 {
		c.note(fmt.Sprintf("stopped %d of the strategies after %v; to see them finish, raise -patience or set a -limit",
			stopped, r.patience))
	}
	if fault := r.disagreement(); fault != nil {
		c.note(fault.Error())
		return errNotSolved
	}
	return nil
}

// checkTaken returns an error if a strategy refuses p, so that none is timed in vain.
// A solver looks at its problem before its context, so a cancelled search is enough to ask.
func checkTaken(ctx context.Context, chosen []strategy, p nqueens.Problem) error {
	if err := p.Validate(); err != nil {
		return err
	}
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	for _, s := range chosen {
		for _, err := range nqueens.Visit(cancelled, s.solver, p) {
			if errors.Is(err, nqueens.ErrTooLarge) {
				return fmt.Errorf("strategy %s: %w", s.name, err)
			}
		}
	}
	return nil
}
