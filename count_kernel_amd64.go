//go:build !purego

package nqueens

import "golang.org/x/sys/cpu"

// useAVX2 says whether this CPU runs the assembly.
var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

// packLanes lists, for each mask of 8 vector lanes, the lanes that are set.
// The assembly permutes by it to drop the others.
//
//nolint:unused // the linter does not read assembly
var packLanes = func() (table [256][8]uint8) {
	for mask := range table {
		lanes := table[mask][:0]
		for lane := range uint8(8) {
			if mask>>lane&1 != 0 {
				lanes = append(lanes, lane)
			}
		}
	}
	return table
}()

func init() {
	if !useAVX2 {
		return
	}
	kernelSets = append(kernelSets, &kernelSet{
		"avx2", 2, transposeAVX2, siftAVX2, markSafeAVX2, matchAVX2, tallyAVX2, dotAVX2,
	})
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW {
		kernelSets = append(kernelSets, &kernelSet{
			"avx512", 2, transposeAVX512, siftAVX2, markSafeAVX512, matchAVX512, tallyAVX512, dotAVX2,
		})
	}
}

func transposeAVX2(b *block)
func siftAVX2(kept, probes []probe, users []laneSet, shared uint64) int
func markSafeAVX2(safe *safeTable, entries *block, rows []rowDiagonals, width int)
func matchAVX2(w *workbench, probes []probe, rows, depth int, overflows []overflow) (count int)
func tallyAVX2(w *workbench, cells *[blockLanes]uint16, counters []counterRow) (full bool)
func dotAVX2(a, b []counterRow) uint64

func transposeAVX512(b *block)
func markSafeAVX512(safe *safeTable, entries *block, rows []rowDiagonals, width int)
func matchAVX512(w *workbench, probes []probe, rows, depth int, overflows []overflow) (count int)
func tallyAVX512(w *workbench, cells *[blockLanes]uint16, counters []counterRow) (full bool)
