package nqueens

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A jsonRecord has a field of each type that a program might store.
type jsonRecord struct {
	Problem  Problem
	Step     Step
	Board    Board
	Square   Square
	Conflict Conflict
	Hint     Hint
	Format   Format
}

func TestZeroValuesSurviveJSON(t *testing.T) {
	text, err := json.Marshal(jsonRecord{})
	got := jsonRecord{Problem: nauck, Step: Step{Kind: StepPlaced}, Board: Board{0}, Square: Square{1, 1}}
	if err := errors.Join(err, json.Unmarshal(text, &got)); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	if diff := cmp.Diff(jsonRecord{}, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", text, diff)
	}
}

func TestNullLeavesAProblemOrAStepAsItWas(t *testing.T) {
	want := jsonRecord{Problem: nauck, Step: Step{Kind: StepPlaced, Square: Square{1, 2}}}
	got := want
	err := errors.Join(
		json.Unmarshal([]byte(`{"problem": null , "step":null}`), &got),
		json.Unmarshal([]byte(" null\n"), &got.Problem),
		json.Unmarshal([]byte(" null\n"), &got.Step))
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("the error is %v (-want +got):\n%s", err, diff)
	}
}

func TestNullInsideAProblemIsAnError(t *testing.T) {
	for _, text := range []string{
		`{"n": null}`, `{"n": 4, "queens": [null]}`, `{"n": 4, "blocked": [{"row": 1, "col": 1}, null]}`,
		`{"n": 4, "blocked": [{"row": null, "col": 1}]}`,
	} {
		var got jsonRecord
		if err := json.Unmarshal([]byte(`{"problem": `+text+`}`), &got); !errors.Is(err, ErrInvalid) {
			t.Errorf("%s: got %v and %v", text, got.Problem, err)
		}
	}
}

func TestNullInAFileIsNoProblem(t *testing.T) {
	for _, text := range []string{"null", `{"n": 4}` + "\nnull"} {
		problems := 0
		err := readJSON(strings.NewReader(text), func(textReading) bool { problems++; return true })
		if !errors.Is(err, ErrInvalid) || problems != strings.Count(text, "{") {
			t.Errorf("%q: got %d problems and %v", text, problems, err)
		}
	}
}

func TestJSONOfTheWrongShapeIsInvalid(t *testing.T) {
	shapes := []string{
		`7`, `true`, `"Q"`, `{"q": 1}`, `[1, 0.5]`, `[1, true]`, `[[1], [0]]`, `[0, "."]`, `[{}]`, `[1e99]`,
		`[99999999999999999999]`, `["Q.", null]`,
	}
	for _, field := range []string{"board", "square", "problem", "step"} {
		for _, shape := range shapes {
			got := jsonRecord{Board: Board{7, 7}}
			err := json.Unmarshal([]byte(`{"`+field+`": `+shape+`}`), &got)
			isKept := slices.Equal(got.Board, Board{7, 7})
			if !errors.Is(err, ErrInvalid) || strings.Contains(err.Error(), "type") || !isKept {
				t.Errorf("%s as a %s: the error is %v, and the board is %v", shape, field, err, []int(got.Board))
			}
		}
	}
}
