// AVX2 forms of the loops in kernels.go.

#include "go_asm.h"
#include "textflag.h"

// func learnAlongAVX2(weights []float64, keep, take float64)
TEXT ·learnAlongAVX2(SB), NOSPLIT, $0-40
	MOVQ         weights_base+0(FP), SI
	MOVQ         weights_len+8(FP), CX
	VBROADCASTSD keep+24(FP), Y0
	VBROADCASTSD take+32(FP), Y1
	DECQ         CX
	JMP          vectors

vector:
	VMULPD      (SI), Y0, Y2
	VFMADD231PD 8(SI), Y1, Y2
	VMOVUPD     Y2, (SI)
	ADDQ        $32, SI
	SUBQ        $4, CX

vectors:
	CMPQ CX, $4
	JGE  vector
	JMP  scalars

scalar:
	VMULSD      (SI), X0, X2
	VFMADD231SD 8(SI), X1, X2
	VMOVSD      X2, (SI)
	ADDQ        $8, SI

scalars:
	DECQ CX
	JGE  scalar
	VZEROUPPER
	RET

// func payAndFadeAVX2(weights, traces []float64, owed, fade float64)
TEXT ·payAndFadeAVX2(SB), NOSPLIT, $0-64
	MOVQ         weights_base+0(FP), DI
	MOVQ         traces_base+24(FP), SI
	MOVQ         traces_len+32(FP), CX
	VBROADCASTSD owed+48(FP), Y0
	VBROADCASTSD fade+56(FP), Y1
	JMP          vectors

vector:
	VMOVUPD     (SI), Y2
	VMULPD      Y2, Y1, Y3
	VFMADD213PD (DI), Y0, Y2
	VMOVUPD     Y3, (SI)
	VMOVUPD     Y2, (DI)
	ADDQ        $32, SI
	ADDQ        $32, DI
	SUBQ        $4, CX

vectors:
	CMPQ CX, $4
	JGE  vector
	JMP  scalars

scalar:
	VMOVSD      (SI), X2
	VMULSD      X2, X1, X3
	VFMADD213SD (DI), X0, X2
	VMOVSD      X3, (SI)
	VMOVSD      X2, (DI)
	ADDQ        $8, SI
	ADDQ        $8, DI

scalars:
	DECQ CX
	JGE  scalar
	VZEROUPPER
	RET

// func learnFeaturesAVX2(memories []*memory, width, passes, n int, s *sweep, deltas []float64)
//
// The next value is found as w·x + αδ(e·x) from the weights before their
// update, so that a bin's two sums need not wait for its δ.
TEXT ·learnFeaturesAVX2(SB), NOSPLIT, $0-80
	MOVQ         s+48(FP), AX
	VMOVSD       sweep_rate(AX), X10
	VMOVSD       sweep_gamma(AX), X11
	VBROADCASTSD sweep_fade(AX), Y12
	VMOVSD       sweep_value(AX), X13
	VMOVSD       sweep_delta(AX), X14
	MOVQ         width+24(FP), R8
	SHLQ         $3, R8                     // bytes in a row
	XORQ         R9, R9                     // the pass
	XORQ         R10, R10                   // its row's offset
	MOVQ         deltas_base+56(FP), R13

pass:
	VMULSD       X10, X14, X9
	VBROADCASTSD X9, Y9                     // αδ
	VXORPD       Y7, Y7, Y7                 // pairs of partial sums: w·x, e·x
	MOVQ         memories_base+0(FP), R11
	MOVQ         memories_len+8(FP), R12

stimulus:
	MOVQ   (R11), BX
	MOVQ   memory_weights(BX), DI
	MOVQ   memory_traces(BX), SI
	MOVQ   memory_features(BX), DX
	ADDQ   R10, DX                          // this bin's features
	LEAQ   (DX)(R8*1), BX                   // the next bin's
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	XORQ   CX, CX

vector:
	VMOVUPD     (DI)(CX*1), Y2
	VMOVUPD     (SI)(CX*1), Y3
	VMOVUPD     (BX)(CX*1), Y4
	VFMADD231PD Y2, Y4, Y0
	VFMADD231PD Y3, Y4, Y1
	VFMADD231PD Y3, Y9, Y2
	VFMADD213PD (DX)(CX*1), Y12, Y3
	VMOVUPD     Y2, (DI)(CX*1)
	VMOVUPD     Y3, (SI)(CX*1)
	ADDQ        $32, CX
	CMPQ        CX, R8
	JLT         vector

	VUNPCKLPD Y1, Y0, Y2
	VUNPCKHPD Y1, Y0, Y3
	VADDPD    Y2, Y7, Y7
	VADDPD    Y3, Y7, Y7
	ADDQ      $8, R11
	DECQ      R12
	JNZ       stimulus

	CMPQ R9, n+40(FP)
	JEQ  done

	VEXTRACTF128 $1, Y7, X0
	VADDPD       X0, X7, X0
	VUNPCKHPD    X0, X0, X1
	VFMADD231SD  X1, X9, X0                 // the next value
	VMOVAPD      X13, X14
	VFMSUB231SD  X0, X11, X14               // its δ
	VMOVAPD      X0, X13
	TESTQ        R13, R13
	JZ           next
	VMOVSD       X14, (R13)(R9*8)

next:
	ADDQ R8, R10
	INCQ R9
	CMPQ R9, passes+32(FP)
	JLT  pass

done:
	VMOVSD X13, sweep_value(AX)
	VMOVSD X14, sweep_delta(AX)
	VZEROUPPER
	RET
