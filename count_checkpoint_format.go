package nqueens

import (
	"bufio"
	"fmt"
	"hash/crc32"
	"io"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// docs/checkpoint-format.md describes this format. Files of every version must open in all later releases.
const (
	checkpointMagic   = "nqueens checkpoint "
	checkpointVersion = "1"
	maxParts          = 1_000_000
	maxTornBytes      = 64 << 20 // far more than the zeros that a power cut can leave at the end
	editorMark        = "\ufeff" // which some editors put first in a file that they save
)

// A share is the units whose number leaves the remainder part on division by parts.
type share struct{ part, parts int }

func (s share) String() string { return fmt.Sprintf("%d/%d", s.part, s.parts) }

func (s share) validate() error {
	switch {
	case s.parts > maxParts:
		return fmt.Errorf("%w: %d parts, and the limit is %d", ErrTooLarge, s.parts, maxParts)
	case s.parts < 1:
		return fmt.Errorf("%w: %d parts; there must be at least one", ErrInvalid, s.parts)
	case s.part < 0 || s.part >= s.parts:
		return fmt.Errorf("%w: part %d of %d; they run from 0 to %d", ErrInvalid, s.part, s.parts, s.parts-1)
	}
	return nil
}

// A header says which count a file belongs to.
type header struct {
	allowed []uint64 // the problem
	share   share
}

// String returns the header's line, without its checksum.
func (h header) String() string {
	text := fmt.Appendf(nil, "n %d part %v allowed", len(h.allowed), h.share)
	for _, squares := range h.allowed {
		text = fmt.Appendf(text, " %x", squares)
	}
	return string(text)
}

// seal is where the checksum of each record begins, so that it holds in no other count's file.
func (h header) seal() uint32 { return checksum(0, h.String()) }

func (h header) encode() []byte {
	return appendLine([]byte(checkpointMagic+checkpointVersion+"\n"), 0, h.String())
}

func (h header) checkProblem(allowed []uint64) error {
	switch {
	case len(h.allowed) != len(allowed):
		return fmt.Errorf("%w: the file is for another problem: n = %d, not %d",
			ErrInvalid, len(h.allowed), len(allowed))
	case !slices.Equal(h.allowed, allowed):
		return fmt.Errorf("%w: the file is for another problem: its queens or blocked squares differ", ErrInvalid)
	}
	return nil
}

func (r record) String() string { return strconv.Itoa(r.unit) + " " + r.sum.String() }

func checksum(seal uint32, text string) uint32 {
	return crc32.Update(seal, crc32.IEEETable, []byte(text))
}

func appendLine(lines []byte, seal uint32, text string) []byte {
	return fmt.Appendf(lines, "%s %08x\n", text, checksum(seal, text))
}

// A checkpointReader reads a file's header and then its records, in constant memory.
// Its errors leave naming the file to the caller.
type checkpointReader struct {
	lines  *bufio.Reader
	seal   uint32 // 0 until the header is read
	number int    // of the last line read
	whole  int64  // bytes up to the end of it
	torn   bool   // bytes with no newline follow the last line
}

func newCheckpointReader(r io.Reader) *checkpointReader {
	return &checkpointReader{lines: bufio.NewReader(r)}
}

// line returns the next line without its LF or CRLF, or io.EOF if there is none or it lacks its newline.
func (r *checkpointReader) line() (string, error) {
	line, err := r.lines.ReadSlice('\n')
	size := len(line)
	for err == bufio.ErrBufferFull && size <= maxTornBytes {
		line, err = r.lines.ReadSlice('\n')
		size += len(line)
	}
	if err != nil && err != bufio.ErrBufferFull {
		r.torn = size > 0
		return "", err
	}
	r.number++
	r.whole += int64(size)
	if size > len(line) {
		return "", r.damaged("it is longer than any record")
	}
	return strings.TrimSuffix(string(line[:size-1]), "\r"), nil
}

func (r *checkpointReader) damaged(cause string) error {
	return fmt.Errorf("%w: line %d is damaged: %s", ErrInvalid, r.number, cause)
}

func (r *checkpointReader) checkedFields() ([]string, error) {
	line, err := r.line()
	if err != nil {
		return nil, err
	}
	text := line[:max(0, strings.LastIndexByte(line, ' '))]
	if line+"\n" != string(appendLine(nil, r.seal, text)) {
		return nil, r.damaged("its checksum is wrong")
	}
	return strings.Split(text, " "), nil
}

func (r *checkpointReader) header() (header, error) {
	if err := r.checkMagic(); err != nil {
		return header{}, err
	}
	fields, err := r.headerFields()
	if err == io.EOF {
		return header{}, fmt.Errorf("%w: the header is cut short", ErrInvalid)
	}
	if err != nil {
		return header{}, err
	}
	h, ok := parseHeader(fields)
	if !ok {
		return header{}, r.damaged("it is no header")
	}
	r.seal = h.seal()
	return h, nil
}

// checkMagic refuses a file of another kind by its first bytes, and reads no more than an editor's mark.
func (r *checkpointReader) checkMagic() error {
	if mark, _ := r.lines.Peek(len(editorMark)); string(mark) == editorMark {
		skipped, _ := r.lines.Discard(len(mark)) // it cannot fail after Peek
		r.whole += int64(skipped)
	}
	start, err := r.lines.Peek(len(checkpointMagic))
	switch {
	case err != nil && err != io.EOF:
		return err
	case len(start) == 0:
		return fmt.Errorf("%w: not a checkpoint file: it is empty", ErrInvalid)
	case string(start) != checkpointMagic:
		return fmt.Errorf("%w: not a checkpoint file: it does not begin with %q", ErrInvalid, checkpointMagic)
	}
	return nil
}

// headerFields checks the version on the first line, and returns the fields of the second.
func (r *checkpointReader) headerFields() ([]string, error) {
	first, err := r.line()
	if err != nil {
		return nil, err
	}
	if version := first[len(checkpointMagic):]; version != checkpointVersion {
		return nil, fmt.Errorf("%w: the file has version %.20q, and this release reads %s",
			ErrInvalid, version, checkpointVersion)
	}
	return r.checkedFields()
}

func parseHeader(fields []string) (h header, ok bool) {
	const shareField, firstMask = 3, 5 // in "n 6 part 0/1 allowed 3f ..."
	n := len(fields) - firstMask
	if n < 0 || n > MaxCount {
		return h, false
	}
	// A field that does not parse fails the comparison at the end.
	_, _ = fmt.Sscanf(fields[shareField], "%d/%d", &h.share.part, &h.share.parts)
	for _, field := range fields[firstMask:] {
		squares, _ := strconv.ParseUint(field, 16, 64)
		h.allowed = append(h.allowed, squares&lowBits(n))
	}
	return h, h.share.validate() == nil && h.String() == strings.Join(fields, " ")
}

// record returns the next record of a file, or io.EOF. A last line without its newline is torn, and left out.
func (r *checkpointReader) record() (record, error) {
	fields, err := r.checkedFields()
	if err != nil {
		return record{}, err
	}
	unit, err := strconv.Atoi(fields[0])
	sum, ok := new(big.Int).SetString(fields[len(fields)-1], 10)
	isTwoNumbers := len(fields) == 2 && err == nil && ok
	if !isTwoNumbers || sum.Sign() < 0 {
		return record{}, r.damaged("it is no record")
	}
	return record{unit, sum}, nil
}
