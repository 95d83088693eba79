package nqueens

// This file decodes a text, and hands it to the reader of the language that it opens in.

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxTextOpening = 64 << 10 // the bytes that may show a text's language

var (
	firstWords = regexp.MustCompile(`\S.*[\r\n]|\S.{16}`)
	mayState   = regexp.MustCompile(`(?i)^\s*([{%$#]|language|letting|n\W|num|init|diags|block|(board|queen)\s*\()`)
	// Queens alone are a board, unless the size is stated.
	statement = regexp.MustCompile(`(?m)^\s*(letting\s|#const\s|(num)?diags\s*=)|` +
		`\b(num|block|board)\s*\(.*?\)\s*[.:]|^\s*n\s*=\s*\d+;?\s*(%.*\s*)*queen\s*\(.*?\)\s*\.`)
	// A JSON object is a problem, unless it has a list of columns or rows, and no square.
	jsonObject, jsonList = regexp.MustCompile(`^{\s*["}]`), regexp.MustCompile(`\[\s*[-\d"\[]`)
)

// readText yields what a text holds, until yield returns false or the text has an error.
func readText(way Reader, r io.Reader, wish textWish, yield func(textReading) bool) error {
	if err := cmp.Or(way.Format.check(), way.checkMarks()); err != nil {
		return err
	}
	if r = transform.NewReader(r, unicode.BOMOverride(transform.Nop)); wish != wantsBoards {
		r = &meteredText{in: r}
	}
	text := bufio.NewReaderSize(r, maxTextOpening)
	opening, isGuess := openingOf(text), way.Format == FormatAuto
	isObject := jsonObject.MatchString(opening) && (isGuess || way.Format == FormatJSON)
	holdsList := jsonList.MatchString(opening) && !strings.Contains(opening, `"blocked"`)
	switch {
	case way.Format == FormatDIMACS:
		return readModels(text, yield)
	case way.Format == FormatSVG || isGuess && (strings.HasPrefix(opening, "<?") || strings.HasPrefix(opening, "<svg")):
		return readPicture(text, yield)
	case isObject && (wish == wantsProblem || !holdsList):
		return readJSON(text, yield)
	case isGuess && mayState.MatchString(opening) && statement.MatchString(opening):
		return readStatements(text, yield)
	}
	g := gatherer{interpreter: interpreter{Reader: way, wish: wish}, pieces: pieceReader{
		way:     way,
		marks:   usualMarks + strings.ToLower(way.Queen+way.Blocked+way.Free),
		records: recordReader{in: text, openers: "[({", closers: "])}", line: 1},
	}}
	return g.readAll(yield)
}

// openingOf returns the start of a text, and leaves it unread. So that a stream of boards is not kept waiting,
// that is only its first words, unless they may start a problem.
func openingOf(text *bufio.Reader) string {
	var start []byte
	for err := error(nil); err == nil && len(start) < 256 && !firstWords.Match(start); {
		_, err = text.Peek(len(start) + 1) // an error will come again
		start, _ = text.Peek(text.Buffered())
	}
	if start = start[:min(len(start), maxTextTitle)]; mayState.Match(start) {
		start, _ = text.Peek(maxTextOpening)
	}
	return strings.TrimSpace(strings.ToLower(strings.Map(plainRune, string(start))))
}

// readOne reads a text that must hold just one board or problem.
func readOne(way Reader, r io.Reader, wish textWish) (only textReading, err error) {
	var fault error
	err = readText(way, r, wish, func(found textReading) bool {
		switch {
		case only.line > 0:
			fault = textError(found.line, " starts a second board, where one is wanted")
		case found.board == nil && (found.problem == nil || wish == wantsBoard):
			fault = found.fault.export()
		}
		only = found
		return fault == nil
	})
	if err == nil && only.line == 0 {
		err = &ParseError{Line: 1, Err: fmt.Errorf("%w: no board found", ErrInvalid)}
	}
	if err = cmp.Or(fault, err); err != nil {
		return textReading{}, err
	}
	return only, nil
}
