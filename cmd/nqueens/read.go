package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens"
)

func showCommand(flags *flag.FlagSet) action {
	format := outputFormatFlag(flags)
	return func(ctx context.Context, c console, operands []string) error {
		if c.reader.clues.any() {
			p, err := c.problem(operands[0])
			if err != nil {
				return err
			}
			return c.showPuzzle(p, *format)
		}
		return c.withFile(operands[0], func(r io.Reader) error {
			err := c.show(ctx, r, *format)
			return cmp.Or(ctx.Err(), err)
		})
	}
}

// show writes the boards in r as they come. Only if they are no boards, or just one
// that may have lost its blocked squares, does it read the text again as a puzzle.
func (c console) show(ctx context.Context, r io.Reader, format nqueens.Format) error {
	reader, text := c.textReader(), &recorder{Reader: r}
	next, stop := iter.Pull2(reader.Boards(text))
	defer stop()
	var held []nqueens.Board
	b, err, more := next()
	isJSONObject := bytes.HasPrefix(bytes.TrimLeft(text.seen.Bytes(), "\ufeff \t\r\n"), []byte("{"))
	isPicture := format == nqueens.FormatSVG || bytes.HasPrefix(text.seen.Bytes(), []byte("<"))
	mayBePuzzle := isJSONObject || isPicture || format == nqueens.FormatDIMACS || slices.Contains(b, nqueens.Empty)
	if more && err == nil && mayBePuzzle {
		held = append(held, b)
		b, err, more = next()
	}
	if held == nil && errors.As(err, new(*nqueens.ParseError)) || held != nil && !more {
		p, puzzleErr := reader.Problem(io.MultiReader(&text.seen, r))
		if puzzleErr == nil && (err != nil || len(p.Blocked) > 0 || isJSONObject && len(p.Queens) == p.N) {
			puzzleErr = c.showPuzzle(p, format)
			if !errors.Is(puzzleErr, nqueens.ErrInvalid) {
				return puzzleErr
			}
			if err == nil {
				c.note(fmt.Sprintf("warning: the format %v leaves out the blocked squares", format))
			}
		}
		if err != nil && err.Error() != puzzleErr.Error() {
			return fmt.Errorf("as a puzzle, %w; as boards, %w", withFlags(puzzleErr), withFlags(err))
		}
	}
	text.stop()
	if held == nil && !more {
		return errors.New("no board found")
	}
	return nqueens.WriteSearch(c.out, format, func(yield func(nqueens.Board, error) bool) {
		if held == nil || yield(held[0], nil) {
			for more && yield(b, cmp.Or(ctx.Err(), withFlags(err))) {
				b, err, more = next()
			}
		}
	})
}

// showPuzzle writes a puzzle that is only a partial board as one, if it would not read back without -from.
func (c console) showPuzzle(p nqueens.Problem, format nqueens.Format) error {
	err := nqueens.WriteProblem(c.out, format, p)
	if !errors.Is(err, nqueens.ErrInvalid) || len(p.Blocked) > 0 || p.N == 0 {
		return err
	}
	b := slices.Repeat(nqueens.Board{nqueens.Empty}, p.N)
	for _, q := range p.Queens {
		if b[q.Row] != nqueens.Empty && b[q.Row] != q.Col {
			return err
		}
		b[q.Row] = q.Col
	}
	return nqueens.WriteBoard(c.out, format, b)
}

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

// textReader returns a reader that follows the flags, and prints each warning once.
func (c console) textReader() (r nqueens.Reader) {
	if c.reader.settings != nil {
		r = *c.reader.settings
	}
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
		p, err = c.textReader().Problem(r)
		return withFlags(err)
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%q is neither a size nor a file", operand)
	}
	return p, err
}
