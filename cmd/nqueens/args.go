package main

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens"
)

var integer = regexp.MustCompile(`^[-+]?[0-9]+$`)

// parseAnywhere parses flags that come before, between or after the operands, which it returns.
// Package flag alone stops at the first operand, and takes -1 for a flag.
func parseAnywhere(flags *flag.FlagSet, args []string) (operands []string, err error) {
	var options []string
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			return append(operands, args[i+1:]...), flags.Parse(options)
		case arg == "-" || !strings.HasPrefix(arg, "-") || integer.MatchString(arg):
			operands = append(operands, arg)
		case takesValue(flags.Lookup(strings.TrimLeft(arg, "-"))) && i+1 < len(args):
			options = append(options, arg, args[i+1])
			i++
		default:
			options = append(options, arg)
		}
	}
	return operands, flags.Parse(options)
}

func takesValue(f *flag.Flag) bool {
	if f == nil {
		return false
	}
	_, isSwitch := f.Value.(interface{ IsBoolFlag() bool })
	return !isSwitch
}

func isSet(flags *flag.FlagSet, name string) (set bool) {
	flags.Visit(func(f *flag.Flag) { set = set || f.Name == name })
	return set
}

// refuseTogether returns an error if a flag is set with any of the others.
func refuseTogether(flags *flag.FlagSet, name string, others ...string) error {
	for _, other := range others {
		if isSet(flags, name) && isSet(flags, other) {
			return fmt.Errorf("-%s and -%s cannot be used together", name, other)
		}
	}
	return nil
}

func timeoutFlag(flags *flag.FlagSet, timeout *time.Duration) {
	durationFlag(flags, timeout, "timeout", "stop with status 124 after this `time`, such as 30s or 2h; 0 is no limit")
}

// durationFlag is FlagSet.DurationVar, but refuses a negative time, and says how to write one.
func durationFlag(flags *flag.FlagSet, value *time.Duration, name, usage string) {
	if *value != 0 {
		usage += fmt.Sprintf(" (default %v)", *value)
	}
	flags.Func(name, usage, func(text string) (err error) {
		*value, err = time.ParseDuration(text)
		if err != nil || *value < 0 {
			return errors.New("write a positive time with its unit, as in 500ms, 30s, 5m or 2h")
		}
		return nil
	})
}

// seedFlag returns a function that gives a source with that seed, or nil if the flag is not set.
func seedFlag(flags *flag.FlagSet, usage string) func() *rand.Rand {
	seed := flags.Uint64("seed", 0, usage)
	return func() *rand.Rand {
		if !isSet(flags, "seed") {
			return nil
		}
		return rand.New(rand.NewPCG(*seed, 0))
	}
}

// A strategy is a solver that -strategy can name.
type strategy struct {
	name    string
	solver  nqueens.Solver // nil for the default solver
	inOrder bool           // whether it yields in lexicographic order
}

var strategies = []strategy{
	{"naive", nqueens.Naive{}, true},
	{"sets", nqueens.Sets{}, true},
	{"bits", nqueens.Bits{}, true},
	{"forward", nqueens.Forward{}, true},
	{"fewest", nqueens.Forward{FewestFirst: true}, false},
	{"propagate", nqueens.Propagate{}, false},
	{"auto", nil, true},
	{"split", nqueens.Split{}, false},
}

const strategyNames = "naive, sets, bits, forward, fewest, propagate, auto or split"

func strategyNamed(name string) (strategy, error) {
	i := slices.IndexFunc(strategies, func(s strategy) bool { return s.name == name })
	if i < 0 {
		return strategy{}, errors.New("choose " + strategyNames)
	}
	return strategies[i], nil
}

// strategyFlag leaves the solver nil for auto.
func strategyFlag(flags *flag.FlagSet, usage string) *nqueens.Solver {
	chosen := new(nqueens.Solver)
	flags.Func("strategy", usage+": "+strategyNames, func(name string) error {
		s, err := strategyNamed(name)
		*chosen = s.solver
		return err
	})
	return chosen
}

// needsEmpty refuses a flag that has no meaning for a puzzle.
func needsEmpty(name string, p nqueens.Problem) error {
	if !p.IsPuzzle() {
		return nil
	}
	return fmt.Errorf("-%s is for an empty board, and this problem has queens or blocked squares", name)
}
