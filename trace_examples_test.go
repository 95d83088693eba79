package nqueens_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"

	"github.com/nqueens/nqueens"
)

// These lines are what `nqueens trace -replay` reads.
func ExampleStep_MarshalJSON() {
	p := nqueens.Problem{N: 2, Blocked: []nqueens.Square{{Row: 0, Col: 1}}}
	lines := json.NewEncoder(os.Stdout)
	for step, err := range nqueens.Trace(context.Background(), p) {
		if err != nil {
			log.Fatal(err)
		}
		if err := lines.Encode(step); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// {"kind":"placed","square":{"row":0,"col":0}}
	// {"kind":"rejected","square":{"row":1,"col":0},"by":{"row":0,"col":0},"line":"column"}
	// {"kind":"rejected","square":{"row":1,"col":1},"by":{"row":0,"col":0},"line":"diagonal"}
	// {"kind":"backtrack","square":{"row":0,"col":0}}
	// {"kind":"rejected","square":{"row":0,"col":1},"blocked":true}
}

func ExampleStep_UnmarshalJSON() {
	line := `{"step":2,"kind":"rejected","square":{"row":1,"col":0},"by":{"row":0,"col":0},"line":"column"}`
	var step nqueens.Step
	if err := json.Unmarshal([]byte(line), &step); err != nil {
		log.Fatal(err)
	}
	fmt.Println(step)
	// Output: reject (1, 0): same column as (0, 0)
}
