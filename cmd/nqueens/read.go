package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens"
)

func formatFlag(flags *flag.FlagSet, name, usage string) *nqueens.Format {
	format := new(nqueens.Format)
	flags.TextVar(format, name, nqueens.FormatAuto, usage)
	return format
}

func outputFormatFlag(flags *flag.FlagSet) *nqueens.Format {
	return formatFlag(flags, "format",
		"write in this `format`: grid, spaced, unicode, list, list1, json, algebraic, fen, svg or dimacs")
}

// A reader is what the flags say of how to read a command's input.
type reader struct {
	settings *nqueens.Reader
	clues    *clues
}

// readingFlagNames are the flags that say how to read a text. Few users need them, so help lists them last.
var readingFlagNames = []string{"from", "queen", "blocked", "free", "header", "labelled"}

func readerFlags(flags *flag.FlagSet) reader {
	r := new(nqueens.Reader)
	flags.TextVar(&r.Format, "from", nqueens.FormatAuto, "read this `format`, and do not guess: "+
		"grid, list, list1, json, algebraic, fen, svg, or dimacs for a SAT solver's model")
	flags.StringVar(&r.Queen, "queen", "", "read this `mark` in a grid as a queen")
	flags.StringVar(&r.Blocked, "blocked", "", "read this `mark` in a grid as a blocked square")
	flags.StringVar(&r.Free, "free", "", "read this `mark` in a grid as a free square")
	flags.BoolVar(&r.Header, "header", false, "skip a line that counts up, as 0,1,2,3 does")
	flags.BoolVar(&r.Labelled, "labelled", false, "skip the first number of each list, such as an index or the size")
	return reader{r, clueFlags(flags)}
}

// textReader returns a reader that follows the flags, prints each warning once, and counts the lines that it skips.
func (c console) textReader(skipped *skippedLines) (r nqueens.Reader) {
	if c.reader.settings != nil {
		r = *c.reader.settings
	}
	r.Skip = skipped.add
	printed := map[string]bool{}
	r.Warn = func(doubt *nqueens.ParseError) {
		if text := withFlags(doubt).Error(); !printed[text] {
			printed[text] = true
			c.note("warning: " + text)
		}
	}
	return r
}

// withFlags words the choices that an error offers as flags.
func withFlags(err error) error {
	var fault *nqueens.ParseError
	if !errors.As(err, &fault) || fault.Choices == nil {
		return err
	}
	var choices []string
	for _, r := range fault.Choices {
		var flags []string
		add := func(set bool, flag string) {
			if set {
				flags = append(flags, flag)
			}
		}
		add(r.Format != nqueens.FormatAuto, "-from "+r.Format.String())
		add(r.Queen != "", "-queen "+shellQuote(r.Queen))
		add(r.Blocked != "", "-blocked "+shellQuote(r.Blocked))
		add(r.Free != "", "-free "+shellQuote(r.Free))
		add(r.Header, "-header")
		add(r.Labelled, "-labelled")
		choices = append(choices, strings.Join(flags, " "))
	}
	return fmt.Errorf("%w; give %s", fault.Err, strings.Join(choices, " or "))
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

// problem reads a PROBLEM operand, and adds the squares of -place and -forbid.
func (c console) problem(operand string) (nqueens.Problem, error) {
	p, err := c.sizeOrFile(operand)
	if err != nil {
		return p, err
	}
	return c.reader.clues.addTo(p)
}

func (c console) sizeOrFile(operand string) (p nqueens.Problem, err error) {
	if integer.MatchString(operand) {
		p.N, err = strconv.Atoi(operand)
		if err != nil {
			return p, fmt.Errorf("n = %s is outside 0 to %d", operand, nqueens.MaxSize)
		}
		return p, nil
	}
	err = c.withFile(operand, func(r io.Reader) (err error) {
		var skipped skippedLines
		if p, err = c.textReader(&skipped).Problem(r); err == nil && skipped.count > 0 {
			c.note("in reading the problem, " + skipped.String())
		}
		return withFlags(err)
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%q is neither a size nor a file", operand)
	}
	return p, err
}
