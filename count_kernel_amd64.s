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
#define QUEENS R10

// SQUARE keeps the lanes of a block, in two vectors, that do not attack the square at an offset.
#define SQUARE(offset, low, high) \
	MOVWLZX offset, AX;             \
	VPAND   (SAFE)(AX*1), low, low; \
	VPAND   32(SAFE)(AX*1), high, high

#define FIRST_SQUARE(offset, low, high) \
	MOVWLZX offset, AX;        \
	VMOVDQU (SAFE)(AX*1), low; \
	VMOVDQU 32(SAFE)(AX*1), high

#define BEGIN_PROBE(i, probe, low, high) \
	MOVL (8*i)(CX), probe;     \
	SHLQ $5, probe;            \
	ADDQ probes+16(FP), probe; \
	FIRST_SQUARE((probe), low, high)

// MATCHES queues the words of v that have a lane left, with the tag in Y10 plus their first lane.
#define MATCHES(v) \
	LIVE(v);            \
	ENQUEUE(v);         \
	VPSLLD $5, Y8, Y8;  \
	VPADDD Y10, Y8, Y8; \
	ADVANCE(Y8)

#define END_PROBE(probe, low, high) \
	VPBROADCASTD probe_tag(probe), Y10; \
	MATCHES(low);                       \
	VPADDD       Y14, Y10, Y10;         \
	MATCHES(high)

// It takes four probes at a time. Some CPUs, and many virtual machines, let no load pass
// a store whose address is unknown; one at a time, each would wait for the last one's TAIL.
// func matchAVX2(k *kernel, safe *laneSet, probes *probe, queens int, tickets []ticket) (left, queued int)
TEXT ·matchAVX2(SB), NOSPLIT, $0-72
	MOVQ  k+0(FP), KERNEL
	MOVQ  safe+8(FP), SAFE
	MOVQ  tickets_base+32(FP), CX
	MOVQ  tickets_len+40(FP), DX
	LEAQ  ·packLanes(SB), PACK
	VPXOR ZERO, ZERO, ZERO
	BROADCAST($256, X14, Y14)
	XORL  TAIL, TAIL

next:
	BEGIN_PROBE(0, BX, Y0, Y1)
	BEGIN_PROBE(1, R11, Y2, Y3)
	BEGIN_PROBE(2, R12, Y4, Y5)
	BEGIN_PROBE(3, R13, Y6, Y7)
	MOVQ queens+24(FP), QUEENS

square:
	SQUARE(-2(BX)(QUEENS*2), Y0, Y1)
	SQUARE(-2(R11)(QUEENS*2), Y2, Y3)
	SQUARE(-2(R12)(QUEENS*2), Y4, Y5)
	SQUARE(-2(R13)(QUEENS*2), Y6, Y7)
	DECQ QUEENS
	CMPQ QUEENS, $1
	JGT  square

	VPOR   Y0, Y1, Y8
	VPOR   Y2, Y3, Y9
	VPOR   Y4, Y5, Y10
	VPOR   Y6, Y7, Y11
	VPOR   Y8, Y9, Y8
	VPOR   Y10, Y11, Y10
	VPOR   Y8, Y10, Y8
	VPTEST Y8, Y8
	JZ     none
	END_PROBE(BX, Y0, Y1)
	END_PROBE(R11, Y2, Y3)
	END_PROBE(R12, Y4, Y5)
	END_PROBE(R13, Y6, Y7)

none:
	ADDQ $32, CX
	SUBQ $4, DX
	JZ   done
	CMPQ TAIL, $const_queueTarget
	JLE  next

done:
	MOVQ DX, left+56(FP)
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

#define POSITION(i, r) \
	MOVL (4*i)(SI), r;              \
	MOVL r, AX;                     \
	ANDL $(const_blockLanes-1), AX; \
	SHRL $const_laneBits, r;        \
	ADDL (R8)(AX*4), r

// func tallyAVX2(low *uint16, offsets *[blockLanes]uint32, pairs []uint32) (counted int)
TEXT ·tallyAVX2(SB), NOSPLIT, $0-48
	MOVQ low+0(FP), DI
	MOVQ offsets+8(FP), R8
	MOVQ pairs_base+16(FP), SI
	MOVQ pairs_len+24(FP), DX
	JMP  test

next:
	POSITION(0, BX); POSITION(1, CX); POSITION(2, R9); POSITION(3, R10)
	POSITION(4, R11); POSITION(5, R12); POSITION(6, R13); POSITION(7, R14)
	INCW (DI)(BX*2); JS full0
	INCW (DI)(CX*2); JS full1
	INCW (DI)(R9*2); JS full2
	INCW (DI)(R10*2); JS full3
	INCW (DI)(R11*2); JS full4
	INCW (DI)(R12*2); JS full5
	INCW (DI)(R13*2); JS full6
	INCW (DI)(R14*2); JS full7
	ADDQ $32, SI

test:
	SUBQ $8, DX
	JGE  next
	JMP  done

full7: DECW (DI)(R14*2)
full6: DECW (DI)(R13*2)
full5: DECW (DI)(R12*2)
full4: DECW (DI)(R11*2)
full3: DECW (DI)(R10*2)
full2: DECW (DI)(R9*2)
full1: DECW (DI)(CX*2)
full0: DECW (DI)(BX*2)

done:
	SUBQ pairs_base+16(FP), SI
	SHRQ $2, SI
	MOVQ SI, counted+40(FP)
	RET

DATA nibbleBits<>+0(SB)/8, $0x0302020102010100
DATA nibbleBits<>+8(SB)/8, $0x0403030203020201
GLOBL nibbleBits<>(SB), RODATA|NOPTR, $16

#define PROBE BX

// COUNT_BITS adds the number of bits in each byte of v to that byte of sums.
#define COUNT_BITS(v, sums) \
	VPSRLW  $4, v, Y8;   \
	VPAND   Y14, v, v;   \
	VPAND   Y14, Y8, Y8; \
	VPSHUFB v, Y13, v;   \
	VPSHUFB Y8, Y13, Y8; \
	VPADDB  v, Y8, Y8;   \
	VPADDB  Y8, sums, sums

// ADD_BYTES adds 16 sums to the counters at AX.
#define ADD_BYTES(sums, i) \
	VPMOVZXBW sums, Y8;           \
	VPADDW    (32*i)(AX), Y8, Y8; \
	VMOVDQU   Y8, (32*i)(AX)

// func countLayerAVX2(safe *laneSet, probes *probe, queens int, groups []probeGroup, low *uint16)
TEXT ·countLayerAVX2(SB), NOSPLIT, $0-56
	MOVQ           safe+0(FP), SAFE
	MOVQ           probes+8(FP), PROBE
	MOVQ           queens+16(FP), QUEENS
	MOVQ           groups_base+24(FP), R8
	MOVQ           groups_len+32(FP), DX
	MOVQ           low+48(FP), DI
	VBROADCASTI128 nibbleBits<>(SB), Y13
	BROADCAST($0x0f0f0f0f, X14, Y14)

group:
	MOVL  probeGroup_size(R8), CX
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3

next:
	FIRST_SQUARE((PROBE), Y0, Y1)
	SQUARE(2(PROBE), Y0, Y1)
	SQUARE(4(PROBE), Y0, Y1)
	SQUARE(6(PROBE), Y0, Y1)
	CMPQ QUEENS, $4
	JLE  count
	SQUARE(8(PROBE), Y0, Y1)

count:
	COUNT_BITS(Y0, Y2)
	COUNT_BITS(Y1, Y3)
	ADDQ $probe__size, PROBE
	DECL CX
	JNZ  next

	MOVL         probeGroup_offset(R8), AX
	LEAQ         (DI)(AX*2), AX
	VEXTRACTI128 $1, Y2, X4
	VEXTRACTI128 $1, Y3, X5
	ADD_BYTES(X2, 0); ADD_BYTES(X4, 1); ADD_BYTES(X3, 2); ADD_BYTES(X5, 3)
	ADDQ         $probeGroup__size, R8
	DECQ         DX
	JNZ          group
	VZEROUPPER
	RET

#define KEEP(v) \
	VPAND     Y14, v, Y8;       \
	VPCMPEQQ  Y8, ZERO, Y8;     \
	VMOVMSKPS Y8, AX;           \
	VPMOVZXBD (PACK)(AX*8), Y8; \
	VPERMD    v, Y8, Y8;        \
	VMOVDQU   Y8, (DI)(TAIL*4); \
	POPCNTL   AX, AX;           \
	ADDQ      AX, TAIL

// func siftAVX2(kept *ticket, tickets []ticket, diagonal ticket) int
TEXT ·siftAVX2(SB), NOSPLIT, $0-48
	MOVQ         kept+0(FP), DI
	MOVQ         tickets_base+8(FP), SI
	MOVQ         tickets_len+16(FP), CX
	VPBROADCASTQ diagonal+32(FP), Y14
	LEAQ         ·packLanes(SB), PACK
	VPXOR        ZERO, ZERO, ZERO
	XORL         TAIL, TAIL // in halves of a ticket
	JMP          test

next:
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	VMOVDQU 64(SI), Y2
	VMOVDQU 96(SI), Y3
	KEEP(Y0); KEEP(Y1); KEEP(Y2); KEEP(Y3)
	ADDQ    $128, SI

test:
	SUBQ $16, CX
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

// SWAP exchanges the high corners of the upper set, at AX, with the low corners of the lower, at BX.
#define SWAP(half) \
	VMOVDQU half(SI)(AX*1), Y0; \
	VMOVDQU half(SI)(BX*1), Y1; \
	VPSRLVQ Y13, Y0, Y2;        \
	VPXOR   Y1, Y2, Y2;         \
	VPAND   Y14, Y2, Y2;        \
	VPXOR   Y2, Y1, Y1;         \
	VPSLLVQ Y13, Y2, Y2;        \
	VPXOR   Y2, Y0, Y0;         \
	VMOVDQU Y0, half(SI)(AX*1); \
	VMOVDQU Y1, half(SI)(BX*1)

// func transposeWordsAVX2(sets *[64]laneSet)
TEXT ·transposeWordsAVX2(SB), NOSPLIT, $0-8
	MOVQ     sets+0(FP), SI
	MOVL     $(32*const_laneSetBytes), CX // the corners' width, in bytes of sets
	VPCMPEQD Y14, Y14, Y14
	VPSRLQ   $58, Y14, Y13
	VPSUBQ   Y14, Y13, Y13                // and in bits, doubled for now

narrower:
	VPSRLQ  $1, Y13, Y13
	VPSLLVQ Y13, Y14, Y0
	VPXOR   Y0, Y14, Y14 // the low corners' bits
	XORL    AX, AX

next:
	LEAL  (AX)(CX*1), BX
	SWAP(0)
	SWAP(32)
	ADDL  $const_laneSetBytes, BX
	ANDNL BX, CX, AX
	CMPL  AX, $(64*const_laneSetBytes)
	JLT   next
	SHRL  $1, CX
	CMPL  CX, $const_laneSetBytes
	JGE   narrower
	VZEROUPPER
	RET

#define MARK(half, inUse) \
	VMOVDQU half(AX), Y0;     \
	VPOR    half(BX), Y0, Y0; \
	VPANDN  inUse, Y0, Y0;    \
	VMOVDQU Y0, half(DI)

// func markSafeAVX2(safe []laneSet, inUse *laneSet, onDiag, onAnti []laneSet)
TEXT ·markSafeAVX2(SB), NOSPLIT, $0-80
	MOVQ    safe_base+0(FP), DI
	MOVQ    safe_len+8(FP), CX
	MOVQ    inUse+24(FP), SI
	MOVQ    onDiag_base+32(FP), AX
	MOVQ    onAnti_base+56(FP), BX
	VMOVDQU (SI), Y1
	VMOVDQU 32(SI), Y2
	JMP     test

next:
	MARK(0, Y1)
	MARK(32, Y2)
	ADDQ $const_laneSetBytes, AX
	ADDQ $const_laneSetBytes, BX
	ADDQ $const_laneSetBytes, DI

test:
	DECQ CX
	JGE  next
	VZEROUPPER
	RET
