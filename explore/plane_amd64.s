#include "textflag.h"

// flips holds a vector of zeros, then one of ones.
DATA flips<>+32(SB)/8, $-1
DATA flips<>+40(SB)/8, $-1
DATA flips<>+48(SB)/8, $-1
DATA flips<>+56(SB)/8, $-1
GLOBL flips<>(SB), RODATA|NOPTR, $64

// LOAD reads the operand at offset(SI) into lo and hi.
#define LOAD(offset, lo, hi) \
	MOVL    offset(SI), AX       \
	SHLQ    $5, AX               \
	MOVQ    AX, BX               \
	ANDQ    $32, BX              \
	ANDQ    $-64, AX             \
	VMOVDQU (R8)(BX*1), hi       \
	VPXOR   (DI)(AX*1), hi, lo   \
	VPXOR   32(DI)(AX*1), hi, hi

// func runAVX2(r *plane, ops []op)
TEXT ·runAVX2(SB), NOSPLIT, $0-32
	MOVQ  r+0(FP), DI
	MOVQ  ops_base+8(FP), SI
	MOVQ  ops_len+16(FP), CX
	LEAQ  flips<>(SB), R8
	TESTQ CX, CX
	JZ    done

loop:
	LOAD(4, Y0, Y1)
	LOAD(8, Y2, Y3)
	MOVL    (SI), AX
	SHLQ    $5, AX
	VPAND   Y0, Y2, Y0
	VPAND   Y1, Y3, Y1
	VMOVDQU Y0, (DI)(AX*1)
	VMOVDQU Y1, 32(DI)(AX*1)
	ADDQ    $12, SI
	DECQ    CX
	JNZ     loop
	VZEROUPPER

done:
	RET

// func swapQuadrantsAVX2(square *[64]plane, size int, mask uint64)
TEXT ·swapQuadrantsAVX2(SB), NOSPLIT, $0-24
	MOVQ         square+0(FP), DI
	MOVQ         size+8(FP), DX
	VMOVQ        DX, X4
	VPBROADCASTQ mask+16(FP), Y5
	SHLQ         $6, DX
	LEAQ         (DI)(DX*1), SI
	MOVQ         DX, BX
	NOTQ         BX
	XORQ         AX, AX

loop:
	VMOVDQU (DI)(AX*1), Y0
	VMOVDQU (SI)(AX*1), Y1
	VPSRLQ  X4, Y0, Y2
	VPXOR   Y1, Y2, Y2
	VPAND   Y5, Y2, Y2
	VPXOR   Y2, Y1, Y1
	VPSLLQ  X4, Y2, Y2
	VPXOR   Y2, Y0, Y0
	VMOVDQU Y0, (DI)(AX*1)
	VMOVDQU Y1, (SI)(AX*1)
	LEAQ    32(AX)(DX*1), AX
	ANDQ    BX, AX
	CMPQ    AX, $4096
	JLT     loop
	VZEROUPPER
	RET
