/-
Copyright (c) 2027 The UAT contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The UAT contributors
-/
module

public import Mathlib.MeasureTheory.Integral.RieszMarkovKakutani.Real
public import UAT.ForMathlib.MeasureTheory.VectorMeasure.SignedMeasure
public import UAT.ForMathlib.Topology.ContinuousMap.PositiveFunctional

/-!
# The Riesz–Markov theorem for signed measures

On a compact Hausdorff space, every continuous linear functional on `C(X, ℝ)` is the integral
against a signed measure. If the space is metrizable, that measure is unique.

## Main results

* `MeasureTheory.SignedMeasure.integralCLM`: the functional of a signed measure.
* `MeasureTheory.SignedMeasure.integralCLM_surjective`: existence.
* `MeasureTheory.SignedMeasure.integralCLM_injective`: uniqueness.
-/

@[expose] public section

open ContinuousMap
open scoped CompactlySupported

namespace MeasureTheory.SignedMeasure

variable {X : Type*} [TopologicalSpace X] [CompactSpace X] [MeasurableSpace X] [BorelSpace X]

theorem integrable_continuousMap (μ : SignedMeasure X) (f : C(X, ℝ)) : μ.Integrable f :=
  μ.integrable_of_bound f.continuous.stronglyMeasurable f.norm_coe_le_norm

/-- Integration against a signed measure, as a continuous linear functional on `C(X, ℝ)`. -/
noncomputable def integralCLM (μ : SignedMeasure X) : C(X, ℝ) →L[ℝ] ℝ :=
  LinearMap.mkContinuousOfExistsBound
    { toFun f := ∫ᵛ x, f x ∂<•μ
      map_add' f g :=
        VectorMeasure.integral_add (μ.integrable_continuousMap f) (μ.integrable_continuousMap g)
      map_smul' c f := VectorMeasure.integral_fun_smul _ _ c f }
    ⟨_, fun f ↦ (VectorMeasure.norm_integral_le_of_norm_le_const
      (.of_forall f.norm_coe_le_norm)).trans_eq (mul_rotate ..)⟩

@[simp]
theorem integralCLM_apply (μ : SignedMeasure X) (f : C(X, ℝ)) :
    μ.integralCLM f = ∫ᵛ x, f x ∂<•μ := rfl

/-- A positive functional on `C(X, ℝ)` is the integral against a finite measure. -/
theorem _root_.PositiveLinearMap.exists_measure_integral_eq [T2Space X] (P : C(X, ℝ) →ₚ[ℝ] ℝ) :
    ∃ (ν : Measure X) (_ : IsFiniteMeasure ν), ∀ f : C(X, ℝ), ∫ x, f x ∂ν = P f :=
  let Λ : C_c(X, ℝ) →ₚ[ℝ] ℝ :=
    { toFun f := P f
      map_add' f g := map_add P (f : C(X, ℝ)) g
      map_smul' c f := map_smul P c (f : C(X, ℝ))
      monotone' _ _ h := P.monotone' h }
  ⟨RealRMK.rieszMeasure Λ, inferInstance, fun f ↦
    RealRMK.integral_rieszMeasure Λ (CompactlySupportedContinuousMap.continuousMapEquiv f)⟩

/-- **Riesz–Markov**, existence: every continuous linear functional on `C(X, ℝ)` is the integral
against a signed measure. -/
theorem integralCLM_surjective [T2Space X] : (integralCLM (X := X)).Surjective := by
  intro L
  obtain ⟨P, Q, hL⟩ := exists_positiveLinearMap_sub L
  obtain ⟨μ, _, hμ⟩ := P.exists_measure_integral_eq
  obtain ⟨ν, _, hν⟩ := Q.exists_measure_integral_eq
  refine ⟨μ.toSignedMeasure - ν.toSignedMeasure, ContinuousLinearMap.ext fun f ↦ ?_⟩
  rw [integralCLM_apply, hL, ← hμ, ← hν,
    integral_toSignedMeasure_sub _ _ f.continuous.stronglyMeasurable f.norm_coe_le_norm]

/-- **Riesz–Markov**, uniqueness: a signed measure is determined by its functional. -/
theorem integralCLM_injective [HasOuterApproxClosed X] : (integralCLM (X := X)).Injective := by
  refine fun μ ν h ↦ sub_eq_zero.1 (eq_zero_of_forall_integral_eq_zero fun f ↦ ?_)
  exact (VectorMeasure.integral_sub_vectorMeasure (μ.integrable_continuousMap f.1)
    (ν.integrable_continuousMap f.1)).trans (sub_eq_zero.2 congr($h f.1))

end MeasureTheory.SignedMeasure
