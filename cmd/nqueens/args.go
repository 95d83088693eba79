package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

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

// strategyFlag leaves the solver nil for auto.
func strategyFlag(flags *flag.FlagSet, usage string) *nqueens.Solver {
	const names = "naive, sets, bits, propagate or auto"
	solvers := []nqueens.Solver{nqueens.Naive{}, nqueens.Sets{}, nqueens.Bits{}, nqueens.Propagate{}}
	chosen := new(nqueens.Solver)
	flags.Func("strategy", usage+": "+names, func(name string) error {
		*chosen = nil
		if i := slices.IndexFunc(solvers, func(s nqueens.Solver) bool { return fmt.Sprint(s) == name }); i >= 0 {
			*chosen = solvers[i]
		} else if name != "auto" {
			return errors.New("choose " + names)
		}
		return nil
	})
	return chosen
}

func formatFlag(flags *flag.FlagSet, name, usage string) *nqueens.Format {
	format := new(nqueens.Format)
	flags.TextVar(format, name, nqueens.FormatAuto, usage)
	return format
}

func outputFormatFlag(flags *flag.FlagSet) *nqueens.Format {
	return formatFlag(flags, "format", "write in this `format`: grid, spaced, unicode, list, list1, json, algebraic, fen or svg")
}

func inputFormatFlag(flags *flag.FlagSet) *nqueens.Format {
	return formatFlag(flags, "from", "read this `format`, and do not guess: grid, list, list1, json, algebraic or fen")
}

// withFile lends use a named file, or standard input for "-", and puts the name in its error.
func (c console) withFile(name string, use func(io.Reader) error) error {
	if name == "-" {
		return use(c.in)
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	if err := cmp.Or(use(file), file.Close()); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// problem reads a PROBLEM operand.
func (c console) problem(operand string) (p nqueens.Problem, err error) {
	if integer.MatchString(operand) {
		if p.N, err = strconv.Atoi(operand); err != nil {
			return p, fmt.Errorf("n = %s is outside 0 to %d", operand, nqueens.MaxSize)
		}
		return p, nil
	}
	err = c.withFile(operand, func(r io.Reader) (err error) {
		p, err = nqueens.ReadProblem(r)
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%q is neither a size nor a file", operand)
	}
	return p, err
}

func isEmpty(p nqueens.Problem) bool { return len(p.Queens)+len(p.Blocked) == 0 }

// needsEmpty refuses a flag that has no meaning for a puzzle.
func needsEmpty(name string, p nqueens.Problem) error {
	if isEmpty(p) {
		return nil
	}
	return fmt.Errorf("-%s is for an empty board, and this problem has queens or blocked squares", name)
}
