package main

// This file words the closing line of check, and the note on skipped lines that any command may print.

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A score is what check has found, in one file or in several.
type score struct {
	passed, failed, unreadable uint64
	sizes                      map[int]int // how many boards have each
	skipped                    skippedLines
	status                     int // the exit status that it earns
}

func (s *score) boards() int { return int(s.passed + s.failed) }

// count notes a board of n rows. A wrong answer may not show its size, and then n is 0.
func (s *score) count(n int, hasPassed bool) {
	if hasPassed {
		s.passed++
	} else {
		s.failed, s.status = s.failed+1, max(s.status, exitNotSolved)
	}
	if hasPassed || n > 0 {
		s.addSize(n, 1)
	}
}

func (s *score) addSize(n, boards int) {
	if s.sizes == nil {
		s.sizes = map[int]int{}
	}
	s.sizes[n] += boards
}

// add takes in the score of a file.
func (s *score) add(file score, name string) {
	s.passed, s.failed, s.unreadable = s.passed+file.passed, s.failed+file.failed, s.unreadable+file.unreadable
	s.status = max(s.status, file.status)
	for n, boards := range file.sizes {
		s.addSize(n, boards)
	}
	if s.skipped.count == 0 {
		s.skipped.first = file.skipped.first + " of " + name
		s.skipped.text = file.skipped.text
	}
	s.skipped.count += file.skipped.count
}

func (s *score) summary() string {
	const mostSizes = 8
	text := fmt.Sprintf("%s passed and %d failed", counted(s.passed, "boards"), s.failed)
	if len(s.sizes) > 1 {
		var sizes []string
		for _, n := range slices.Sorted(maps.Keys(s.sizes))[:min(len(s.sizes), mostSizes)] {
			sizes = append(sizes, fmt.Sprintf("%d of n = %d", s.sizes[n], n))
		}
		if len(s.sizes) > mostSizes {
			sizes = append(sizes, "and "+counted(uint64(len(s.sizes)-mostSizes), "more sizes"))
		}
		text += " (" + strings.Join(sizes, ", ") + ")"
	}
	if s.unreadable > 0 {
		text += "; " + counted(s.unreadable, "errors") + " in reading"
	}
	return text + "; " + s.skipped.String()
}

// skippedLines is what a reader has told its Skip.
type skippedLines struct {
	count       uint64
	first, text string // such as "line 3", and that line in quotes
}

func (s *skippedLines) add(line int, text string) error {
	if s.count++; s.count == 1 {
		s.first, s.text = "line "+strconv.Itoa(line), quote(text)
	}
	return nil
}

func (s skippedLines) String() string {
	switch s.count {
	case 0:
		return "skipped no line"
	case 1:
		return fmt.Sprintf("skipped 1 line, which is %s: %s", s.first, s.text)
	}
	return fmt.Sprintf("skipped %d lines, of which the first is %s: %s", s.count, s.first, s.text)
}

// advice is for a text in which no board was found.
func (s skippedLines) advice() string {
	if s.count == 0 {
		return ""
	}
	return "; if the skipped lines are a grid in unusual marks, name those with -queen, -blocked or -free"
}

// quote puts a line of a user's file in quotes, and cuts it short if it is long. The note that has it escapes it.
func quote(line string) string {
	const longest = 60
	line, more := strings.TrimSpace(line), ""
	if utf8.RuneCountInString(line) > longest {
		more = "..."
	}
	return fmt.Sprintf(`"%.*s"%s`, longest, line, more)
}
