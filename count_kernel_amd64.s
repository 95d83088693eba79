//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define KERNEL DI
#define PACK   R8  // packLanes
#define TAIL   R9  // the length of the queue
#define ZERO   Y15

// LIVE sets AX to the mask of the lanes of v that are not zero.
#define LIVE(v) \
	VPCMPEQD  v, ZERO, Y8; \
	VMOVMSKPS Y8, AX;      \
	XORL      $0xff, AX

// ENQUEUE appends the lanes of v in mask AX, and leaves their numbers in Y8. ADVANCE ends it.
#define ENQUEUE(v) \
	VPMOVZXBD (PACK)(AX*8), Y8; \
	VPERMD    v, Y8, Y9;        \
	VMOVDQU   Y9, kernel_lanes(KERNEL)(TAIL*4)

#define ADVANCE(tags) \
	VMOVDQU tags, kernel_tags(KERNEL)(TAIL*4); \
	POPCNTL AX, AX;                            \
	ADDQ    AX, TAIL

#define BROADCAST(value, x, y) \
	MOVL         value, AX; \
	VMOVD        AX, x;     \
	VPBROADCASTD x, y

#define SAFE   SI
#define PROBE  BX
#define QUEENS R10

// SQUARE keeps the lanes in Y0 and Y1 that do not attack the probe's queen i.
#define SQUARE(i) \
	MOVWLZX (2*i)(PROBE), AX;     \
	VPAND   (SAFE)(AX*1), Y0, Y0; \
	VPAND   32(SAFE)(AX*1), Y1, Y1

#define LATE_SQUARE(i) \
	CMPQ QUEENS, $i; \
	JLE  enqueue;    \
	SQUARE(i)

// MATCHES queues the words of v that have a lane left, with the tag in Y2 plus their first lane.
#define MATCHES(v) \
	LIVE(v);           \
	ENQUEUE(v);        \
	VPSLLD $5, Y8, Y8; \
	VPADDD Y2, Y8, Y8; \
	ADVANCE(Y8)

// func matchAVX2(k *kernel, safe *laneSet, probes *probe, queens int, candidates []candidate) (used, queued int)
TEXT ·matchAVX2(SB), NOSPLIT, $0-72
	MOVQ  k+0(FP), KERNEL
	MOVQ  safe+8(FP), SAFE
	MOVQ  probes+16(FP), R11
	MOVQ  queens+24(FP), QUEENS
	MOVQ  candidates_base+32(FP), R12
	MOVQ  candidates_len+40(FP), DX
	LEAQ  ·packLanes(SB), PACK
	VPXOR ZERO, ZERO, ZERO
	BROADCAST($256, X14, Y14)
	XORL  TAIL, TAIL
	XORL  CX, CX

next:
	MOVL    (R12)(CX*8), PROBE
	SHLQ    $5, PROBE
	ADDQ    R11, PROBE
	MOVWLZX (PROBE), AX
	VMOVDQU (SAFE)(AX*1), Y0
	VMOVDQU 32(SAFE)(AX*1), Y1
	SQUARE(1); SQUARE(2); SQUARE(3)
	LATE_SQUARE(4); LATE_SQUARE(5); LATE_SQUARE(6); LATE_SQUARE(7); LATE_SQUARE(8)
	LATE_SQUARE(9); LATE_SQUARE(10); LATE_SQUARE(11); LATE_SQUARE(12); LATE_SQUARE(13)

enqueue:
	VPBROADCASTD probe_tag(PROBE), Y2
	MATCHES(Y0)
	VPADDD       Y14, Y2, Y2
	MATCHES(Y1)
	INCQ         CX
	CMPQ         CX, DX
	JGE          done
	CMPQ         TAIL, $const_queueTarget
	JLE          next

done:
	MOVQ CX, used+56(FP)
	MOVQ TAIL, queued+64(FP)
	VZEROUPPER
	RET

// Each match in the queue gives up its first lane, and goes to the back if it has more.
// func spreadAVX2(k *kernel, queued int) (pairs int)
TEXT ·spreadAVX2(SB), NOSPLIT, $0-24
	MOVQ     k+0(FP), KERNEL
	MOVQ     queued+8(FP), TAIL
	LEAQ     ·packLanes(SB), PACK
	VPXOR    ZERO, ZERO, ZERO
	VPCMPEQD Y14, Y14, Y14
	BROADCAST($127, X13, Y13)
	XORL     CX, CX // the head of the queue
	MOVL     $8, DX // how many to take
	JMP      test

next:
	VMOVDQU   kernel_lanes(KERNEL)(CX*4), Y0
	VMOVDQU   kernel_tags(KERNEL)(CX*4), Y1
	VPADDD    Y14, Y0, Y2
	VPANDN    Y0, Y2, Y3  // the first lane's bit,
	VPAND     Y0, Y2, Y0
	VCVTDQ2PS Y3, Y3      // whose number is its exponent as a float
	VPADDD    Y3, Y3, Y3
	VPSRLD    $24, Y3, Y3
	VPSUBD    Y13, Y3, Y3
	VPADDD    Y1, Y3, Y3
	VMOVDQU   Y3, kernel_tags(KERNEL)(CX*4)
	LIVE(Y0)
	BZHIL     DX, AX, AX
	ENQUEUE(Y0)
	VPERMD    Y1, Y8, Y1
	ADVANCE(Y1)
	ADDQ      DX, CX

test:
	LEAQ 8(CX), AX
	CMPQ AX, TAIL
	JLE  next
	MOVQ TAIL, DX // the queue never grows, so it stays under 8 from here
	SUBQ CX, DX
	JNZ  next
	MOVQ TAIL, pairs+16(FP)
	VZEROUPPER
	RET

#define TALLY(i, full) \
	MOVL (4*i)(SI)(CX*4), AX;          \
	MOVL AX, BX;                       \
	ANDL $(const_blockLanes-1), AX;    \
	SHRL $const_laneBits, BX;          \
	ADDL (R8)(AX*4), BX;               \
	INCW (DI)(BX*2);                   \
	JS   full

// func tallyAVX2(low *uint16, offsets *[blockLanes]uint32, pairs []uint32) (counted int, carry bool)
TEXT ·tallyAVX2(SB), NOSPLIT, $0-49
	MOVQ low+0(FP), DI
	MOVQ offsets+8(FP), R8
	MOVQ pairs_base+16(FP), SI
	MOVQ pairs_len+24(FP), DX
	XORL CX, CX
	TESTQ $1, DX
	JZ   two
	TALLY(0, first)
	INCQ CX
	JMP  test

two:
	TALLY(0, first)
	TALLY(1, second)
	ADDQ $2, CX

test:
	CMPQ CX, DX
	JLT  two
	MOVQ CX, counted+40(FP)
	MOVB $0, carry+48(FP)
	RET

second:
	INCQ CX

first:
	INCQ CX
	MOVQ CX, counted+40(FP)
	MOVB $1, carry+48(FP)
	RET

// func siftAVX2(kept *candidate, candidates []candidate, diagonal candidate) int
TEXT ·siftAVX2(SB), NOSPLIT, $0-48
	MOVQ         kept+0(FP), DI
	MOVQ         candidates_base+8(FP), SI
	MOVQ         candidates_len+16(FP), CX
	VPBROADCASTQ diagonal+32(FP), Y14
	LEAQ         ·packLanes(SB), PACK
	VPXOR        ZERO, ZERO, ZERO
	XORL         TAIL, TAIL // in halves of a candidate
	JMP          test

next:
	VMOVDQU   (SI), Y0
	VPAND     Y14, Y0, Y1
	VPCMPEQQ  Y1, ZERO, Y1
	VMOVMSKPS Y1, AX
	VPMOVZXBD (PACK)(AX*8), Y8
	VPERMD    Y0, Y8, Y0
	VMOVDQU   Y0, (DI)(TAIL*4)
	POPCNTL   AX, AX
	ADDQ      AX, TAIL
	ADDQ      $32, SI

test:
	SUBQ $4, CX
	JGE  next
	SHRQ $1, TAIL
	MOVQ TAIL, ret+40(FP)
	VZEROUPPER
	RET

DATA counting<>+0(SB)/8, $0x0003000200010000
DATA counting<>+8(SB)/8, $0x0007000600050004
DATA counting<>+16(SB)/8, $0x000b000a00090008
DATA counting<>+24(SB)/8, $0x000f000e000d000c
GLOBL counting<>(SB), RODATA|NOPTR, $32

// PRODUCTS adds the products of Y0 and the counters at DI to the four sums in Y7.
#define PRODUCTS \
	VPMADDWD   (DI), Y0, Y0; \
	VPUNPCKHDQ ZERO, Y0, Y1; \
	VPUNPCKLDQ ZERO, Y0, Y0; \
	VPADDQ     Y1, Y0, Y0;   \
	VPADDQ     Y0, Y7, Y7

// func dotAVX2(a, b []uint16) uint64
TEXT ·dotAVX2(SB), NOSPLIT, $0-56
	MOVQ  a_base+0(FP), SI
	MOVQ  a_len+8(FP), CX
	MOVQ  b_base+24(FP), DI
	VPXOR ZERO, ZERO, ZERO
	VPXOR Y7, Y7, Y7
	JMP   test

next:
	VMOVDQU (SI), Y0
	PRODUCTS
	ADDQ    $32, SI
	ADDQ    $32, DI
	SUBQ    $16, CX

test:
	CMPQ         CX, $16
	JGT          next
	VMOVD        CX, X0
	VPBROADCASTW X0, Y0
	VPCMPGTW     counting<>(SB), Y0, Y0 // the last vector's lanes that are in the slice
	VPAND        (SI), Y0, Y0
	PRODUCTS
	VEXTRACTI128 $1, Y7, X0
	VPADDQ       X0, X7, X7
	VPSRLDQ      $8, X7, X0
	VPADDQ       X0, X7, X7
	VMOVQ        X7, ret+48(FP)
	VZEROUPPER
	RET
