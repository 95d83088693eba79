package nqueens

import "fmt"

// Construct returns a solution for n queens from a closed form, in O(n) time,
// for n up to [MaxSize]. The queens stand a knight's move apart, in two staircases.
//
// For n = 2 and 3 the error wraps [ErrNoSolution].
func Construct(n int) (Board, error) {
	if err := checkSolvable(n); err != nil {
		return nil, err
	}
	b := make(Board, n)
	// Neither pattern uses the main diagonal, so an odd board is an even one plus a corner.
	even := n &^ 1
	if even < n {
		b[even] = even
	}
	half := even / 2
	if even%6 != 2 {
		for row := range half {
			b[row], b[half+row] = 2*row+1, 2*row
		}
		return b, nil
	}
	// Here the plain staircases would share diagonals. One starts from the middle
	// column instead and wraps round, and the other is its half turn.
	for row := range half {
		col := (half - 1 + 2*row) % even
		b[row], b[even-1-row] = col, even-1-col
	}
	return b, nil
}

// checkSolvable refuses a size that is out of range, or whose open board has no solution.
func checkSolvable(n int) error {
	if n == 2 || n == 3 {
		return fmt.Errorf("%w for n = %d", ErrNoSolution, n)
	}
	return checkSize(n, MaxSize)
}
