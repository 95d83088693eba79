package main

// This file holds what "nqueens help" prints.

import (
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
)

func asksForHelp(arg string) bool {
	return slices.Contains([]string{"help", "-h", "-help", "--help"}, arg)
}

func usage() string {
	text := "Usage: nqueens COMMAND [flags]\n\n"
	for _, cmd := range commands {
		text += fmt.Sprintf("  %-18v%s\n", cmd, cmd.summary)
	}
	return text + `
A PROBLEM is a size, a file, or - for standard input. "nqueens help COMMAND" lists its flags.
-place ROW,COL and -forbid ROW,COL add a given queen or a blocked square to it.
count also takes a range of sizes, as in 4..12.
Exit status: 0 done; 1 no solution, or not one; 2 bad usage or input; 124 timed out;
129 hung up; 130 interrupted; 143 terminated.`
}

// help describes the command's own flags. It only names those that say how to read, which "help reading" describes.
func (cmd command) help(w io.Writer, flags *flag.FlagSet) error {
	text := fmt.Sprintf("nqueens %v: %s\n", cmd, cmd.summary) + describeFlags(flags, false)
	if cmd.readsText() {
		text += "\nIf a file can be read in two ways, -" + strings.Join(readingFlagNames, ", -") + "\n" +
			`say which is meant; see "nqueens help reading".` + "\n"
	}
	_, err := io.WriteString(w, text)
	return err
}

func readingHelp() string {
	flags := flag.NewFlagSet("reading", flag.ContinueOnError)
	readerFlags(flags)
	return "A line that is part of a board is read, and any other is skipped, unless it is mostly a board.\n" +
		"Every command that reads a PROBLEM or boards takes these flags:\n" + describeFlags(flags, true)
}

// describeFlags lists either the flags that say how to read, or all the others.
func describeFlags(flags *flag.FlagSet, ofReading bool) string {
	var text strings.Builder
	chosen := flag.NewFlagSet("", flag.ContinueOnError)
	chosen.SetOutput(&text)
	flags.VisitAll(func(f *flag.Flag) {
		if slices.Contains(readingFlagNames, f.Name) == ofReading {
			chosen.Var(f.Value, f.Name, f.Usage)
			chosen.Lookup(f.Name).DefValue = f.DefValue
		}
	})
	chosen.PrintDefaults()
	return text.String()
}
