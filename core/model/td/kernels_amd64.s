// AVX2 forms of the loops in kernels.go.

#include "go_asm.h"
#include "textflag.h"

// func learnAlongAVX2(weights []float64, keep, take float64)
//
// There are at least five weights. The last vector is worked out first and
// stored last, over the loop's final one, so no scalar tail is needed.
TEXT ·learnAlongAVX2(SB), NOSPLIT, $0-40
	MOVQ         weights_base+0(FP), SI
	MOVQ         weights_len+8(FP), CX
	VBROADCASTSD keep+24(FP), Y0
	VBROADCASTSD take+32(FP), Y1
	LEAQ         -40(SI)(CX*8), DI
	VMULPD       (DI), Y0, Y3
	VFMADD231PD  8(DI), Y1, Y3

vector:
	VMULPD      (SI), Y0, Y2
	VFMADD231PD 8(SI), Y1, Y2
	VMOVUPD     Y2, (SI)
	ADDQ        $32, SI
	CMPQ        SI, DI
	JLT         vector

	VMOVUPD Y3, (DI)
	VZEROUPPER
	RET

// func errorsAlongAVX2(deltas, values, traces, powers []float64, owed, rate, gamma float64) float64
//
// Each bin maps S to A·S + B. Four such maps are composed by a prefix scan.
TEXT ·errorsAlongAVX2(SB), NOSPLIT, $0-128
	MOVQ         deltas_base+0(FP), DI
	MOVQ         deltas_len+8(FP), CX
	MOVQ         values_base+24(FP), SI
	MOVQ         traces_base+48(FP), DX
	MOVQ         powers_base+72(FP), BX
	VBROADCASTSD owed+96(FP), Y8
	VBROADCASTSD rate+104(FP), Y9
	VBROADCASTSD gamma+112(FP), Y10
	MOVQ         $0x3FF0000000000000, AX
	VMOVQ        AX, X11
	VBROADCASTSD X11, Y11                  // ones
	VXORPD       Y12, Y12, Y12
	XORQ         AX, AX

vector:
	VMOVUPD     (SI)(AX*8), Y0
	VFMSUB231PD 8(SI)(AX*8), Y10, Y0       // δ if S were 0
	VMOVUPD     (DX)(AX*8), Y1
	VFMSUB231PD 8(DX)(AX*8), Y10, Y1       // its slope in S
	VMULPD      (BX)(AX*8), Y9, Y2
	VMULPD      Y0, Y2, Y3                 // B
	VFMADD213PD Y11, Y1, Y2                // A

	VPERMPD     $0x90, Y3, Y5              // compose each with the map one before
	VBLENDPD    $1, Y12, Y5, Y5
	VPERMPD     $0x90, Y2, Y4
	VBLENDPD    $1, Y11, Y4, Y4
	VFMADD231PD Y5, Y2, Y3
	VMULPD      Y4, Y2, Y2
	VINSERTF128 $1, X3, Y12, Y5            // then with the pair two before
	VINSERTF128 $1, X2, Y11, Y4
	VFMADD231PD Y5, Y2, Y3
	VMULPD      Y4, Y2, Y2

	VFMADD231PD Y8, Y2, Y3                 // S after each bin
	VPERMPD     $0x90, Y3, Y4
	VBLENDPD    $1, Y8, Y4, Y4             // S before it
	VPERMPD     $0xFF, Y3, Y8
	VFMADD231PD Y4, Y1, Y0
	VMOVUPD     Y0, (DI)(AX*8)
	ADDQ        $4, AX
	CMPQ        AX, CX
	JLT         vector

	VMOVSD X8, ret+120(FP)
	VZEROUPPER
	RET

// func creditAlongAVX2(weights, traces, deltas, powers []float64, rate float64) float64
TEXT ·creditAlongAVX2(SB), NOSPLIT, $0-112
	MOVQ         weights_base+0(FP), DI
	MOVQ         weights_len+8(FP), CX
	MOVQ         traces_base+24(FP), DX
	MOVQ         deltas_base+48(FP), SI
	MOVQ         powers_base+72(FP), BX
	VBROADCASTSD rate+96(FP), Y9
	VXORPD       Y8, Y8, Y8                // the credit from later bins
	VBROADCASTSD (BX), Y10
	VBLENDPD     $8, Y8, Y10, Y10          // c, c, c, 0
	VBROADCASTSD 8(BX), Y11
	VBLENDPD     $12, Y8, Y11, Y11         // c², c², 0, 0
	VPERMPD      $0x1B, (BX), Y12          // c⁴, c³, c², c

vector:
	SUBQ        $4, CX
	VMOVUPD     (SI)(CX*8), Y0
	VPERMPD     $0xF9, Y0, Y1
	VFMADD231PD Y1, Y10, Y0
	VPERMPD     $0xEE, Y0, Y1
	VFMADD231PD Y1, Y11, Y0
	VFMADD231PD Y8, Y12, Y0
	VPERMPD     $0, Y0, Y8
	VFMADD213PD (DI)(CX*8), Y9, Y0
	VMOVUPD     Y0, (DI)(CX*8)
	VPERMPD     $0x1B, (BX), Y1
	VADDPD      (DX)(CX*8), Y1, Y1
	VMOVUPD     Y1, (DX)(CX*8)
	ADDQ        $32, BX
	TESTQ       CX, CX
	JNZ         vector

	VMOVSD X8, ret+104(FP)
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
