package nqueens

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// ParseProblem is [ReadProblem] for a string.
func ParseProblem(text string) (Problem, error) { return ReadProblem(strings.NewReader(text)) }

// ReadProblem reads one valid problem, in any of these forms:
//   - a grid with Q for a queen and # for a blocked square, or any board that [ParseBoard] reads;
//   - JSON, as [Problem] is marshalled, with "n" required and no unknown or repeated fields;
//   - CSPLib's "letting n = 8", with "letting init" (0-based) or "letting blocks" (1-based);
//   - ASP facts, 1-based: "num(1..4). block(1,1). queen(2,4)."
//
// An error for bad text wraps [ErrInvalid] and names the line. Reading stops with
// [ErrTooLarge] after 256 MiB, or at an n above [MaxSize].
func ReadProblem(r io.Reader) (Problem, error) {
	var folded strings.Builder
	var parse func(string) (Problem, error)
	err := scanTextLines(r, maxTextBytes, func(line int, s string) error {
		if folded.Len()+len(s) > maxTextBytes {
			return textTooLarge(line, "bytes in a problem", maxTextBytes)
		}
		folded.WriteString(s)
		folded.WriteByte('\n')
		if parse == nil && textStatement().MatchString(s[:min(len(s), maxTextTitle)]) {
			parse = parseTextFacts
		}
		return nil
	})
	if err != nil {
		return Problem{}, err
	}
	if textObject().MatchString(folded.String()) {
		parse = parseJSONProblem
	} else if parse == nil {
		parse = parseDrawnProblem
	}
	return parse(folded.String())
}

var (
	textStatement = lazyPattern(`^\s*(letting\b|(num|block|queen)\s*\(\s*-?\w+\s*[.,;)])`)
	textObject    = lazyPattern(`^\s*\{\s*("\w*"\s*:|\})`)
)

func parseDrawnProblem(text string) (Problem, error) {
	var problem Problem
	reader := textReader{single: true, onProblem: func(p Problem) { problem = p }, onBoard: func(b Board) error {
		problem = b.Problem()
		return nil
	}}
	if err := reader.read(strings.NewReader(text)); err != nil {
		return Problem{}, err
	}
	return problem, nil
}

// A textProblem is a problem whose size may come after its squares.
type textProblem struct {
	Problem
	sizeLine int    // 0 until the size is given
	farthest Square // the square with the greatest coordinate, as it was written
	reach    int    // the smallest n that holds it
	farLine  int
}

// add appends a square that was written with the given base.
func (p *textProblem) add(to *[]Square, line int, s Square, base int) error {
	if min(s.Row, s.Col) < base || max(s.Row, s.Col) > MaxSize {
		return textError(line, fmt.Sprintf(": %v is off the board, where squares count from %d", s, base))
	}
	if reach := max(s.Row, s.Col) - base + 1; reach > p.reach {
		p.farthest, p.reach, p.farLine = s, reach, line
	}
	*to = append(*to, Square{s.Row - base, s.Col - base})
	return nil
}

// finish checks the size, and the squares against it.
func (p *textProblem) finish() (Problem, error) {
	if p.sizeLine == 0 {
		return Problem{}, textError(1, " onward: the size n is not given")
	}
	if err := checkSize(p.N, MaxSize); err != nil {
		return Problem{}, fmt.Errorf("%w, on line %d", err, p.sizeLine)
	}
	if p.reach > p.N {
		return Problem{}, textError(p.farLine, fmt.Sprintf(": %v is off the %d×%d board", p.farthest, p.N, p.N))
	}
	return p.Problem, nil
}

// A jsonProblem reads token by token, as json.Unmarshal would take a missing
// or null number for 0, and a repeated field in place of the first.
type jsonProblem struct {
	textProblem
	*json.Decoder
	text            string
	counted, breaks int // bytes of text whose lines are counted, and the line ends in them
}

func parseJSONProblem(text string) (Problem, error) {
	p := jsonProblem{Decoder: json.NewDecoder(strings.NewReader(text)), text: text}
	p.UseNumber()
	err := p.object([]string{"n", "queens", "blocked"}, 1, func(name string) error {
		switch name {
		case "queens":
			return p.squares(&p.Queens)
		case "blocked":
			return p.squares(&p.Blocked)
		}
		p.sizeLine = p.line()
		return p.number(&p.N)
	})
	if err == nil && strings.TrimSpace(text[p.InputOffset():]) != "" {
		err = errors.New("text follows the JSON object")
	}
	if errors.Is(err, ErrInvalid) || errors.Is(err, ErrTooLarge) {
		return Problem{}, err
	} else if err == io.EOF {
		return Problem{}, textError(p.line(), ": the JSON ends too soon")
	} else if err != nil {
		return Problem{}, textError(p.line(), ": "+err.Error())
	}
	return p.finish()
}

func (p *jsonProblem) line() int {
	offset := int(p.InputOffset())
	p.breaks += strings.Count(p.text[p.counted:offset], "\n")
	p.counted = offset
	return p.breaks + 1
}

// object calls field to read each value. The first few names are required.
func (p *jsonProblem) object(names []string, required int, field func(name string) error) error {
	if token, err := p.Token(); err != nil {
		return err
	} else if token != json.Delim('{') {
		return fmt.Errorf("expected an object with the fields %q", names)
	}
	seen := make([]bool, len(names))
	for p.More() {
		token, err := p.Token()
		if err != nil {
			return err
		}
		name, _ := token.(string)
		i := slices.Index(names, name)
		if i < 0 || seen[i] {
			return fmt.Errorf("the field %.40q is unknown or repeated; the fields are %q", name, names)
		}
		seen[i] = true
		if err := field(name); err != nil {
			return err
		}
	}
	if _, err := p.Token(); err != nil {
		return err
	}
	if i := slices.Index(seen[:required], false); i >= 0 {
		return fmt.Errorf("the field %q is missing", names[i])
	}
	return nil
}

func (p *jsonProblem) number(to *int) error {
	token, err := p.Token()
	if err != nil {
		return err
	}
	digits, ok := token.(json.Number)
	if !ok {
		return errors.New("expected a whole number, with no quotes")
	}
	*to, err = parseTextInt(p.line(), string(digits))
	return err
}

func (p *jsonProblem) squares(to *[]Square) error {
	if token, err := p.Token(); err != nil || token == nil {
		return err
	} else if token != json.Delim('[') {
		return errors.New("expected a list of squares")
	}
	for p.More() {
		var s Square
		err := p.object([]string{"row", "col"}, 2, func(name string) error {
			if name == "row" {
				return p.number(&s.Row)
			}
			return p.number(&s.Col)
		})
		if err == nil {
			err = p.add(to, p.line(), s, 0)
		}
		if err != nil {
			return err
		}
	}
	_, err := p.Token()
	return err
}
