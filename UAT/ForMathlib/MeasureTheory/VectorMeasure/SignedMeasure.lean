/-
Copyright (c) 2027 The UAT contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The UAT contributors
-/
module

public import Mathlib.MeasureTheory.Measure.HasOuterApproxClosed
public import Mathlib.MeasureTheory.VectorMeasure.Integral
public import Mathlib.MeasureTheory.VectorMeasure.Variation.SignedMeasure

/-!
# Uniqueness theorems for signed measures

## Main results

A signed measure is zero as soon as it annihilates

* `MeasureTheory.SignedMeasure.eq_zero_of_forall_Ioi`: every half-line;
* `MeasureTheory.SignedMeasure.eq_zero_of_forall_integral_eq_zero`: every bounded continuous
  function.
-/

public section

open Set
open scoped BoundedContinuousFunction

namespace MeasureTheory.SignedMeasure

variable {X G : Type*} [MeasurableSpace X] [NormedAddCommGroup G] {μ : SignedMeasure X}

instance (μ : SignedMeasure X) : IsFiniteMeasure μ.variation := by
  rw [← totalVariation_eq_variation, totalVariation]
  infer_instance

/-- A bounded measurable function is integrable against every signed measure. -/
theorem integrable_of_bound (μ : SignedMeasure X) {f : X → G} (hf : StronglyMeasurable f) {C : ℝ}
    (hC : ∀ x, ‖f x‖ ≤ C) : μ.Integrable f :=
  .of_bound hf.aestronglyMeasurable C (.of_forall hC)

/-- The integral against a difference of finite measures is the difference of the integrals. -/
theorem integral_toSignedMeasure_sub [NormedSpace ℝ G] (μ ν : Measure X) [IsFiniteMeasure μ]
    [IsFiniteMeasure ν] {f : X → G} (hf : StronglyMeasurable f) {C : ℝ} (hC : ∀ x, ‖f x‖ ≤ C) :
    ∫ᵛ x, f x ∂<•(μ.toSignedMeasure - ν.toSignedMeasure) = ∫ x, f x ∂μ - ∫ x, f x ∂ν := by
  rw [VectorMeasure.integral_sub_vectorMeasure (integrable_of_bound _ hf hC)
    (integrable_of_bound _ hf hC)]
  simp

/-- Every signed measure is a difference of two finite measures. -/
theorem exists_eq_sub (μ : SignedMeasure X) : ∃ (ν₁ ν₂ : Measure X) (_ : IsFiniteMeasure ν₁)
    (_ : IsFiniteMeasure ν₂), μ = ν₁.toSignedMeasure - ν₂.toSignedMeasure :=
  ⟨_, _, inferInstance, inferInstance, μ.toSignedMeasure_toJordanDecomposition.symm⟩

/-- By the π–λ theorem, a signed measure on the line that vanishes on the whole line and on every
open half-line is zero. -/
theorem eq_zero_of_forall_Ioi {μ : SignedMeasure ℝ} (huniv : μ univ = 0) (h : ∀ a, μ (Ioi a) = 0) :
    μ = 0 :=
  VectorMeasure.ext_of_generateFrom (range Ioi) (forall_mem_range.2 h) (borel_eq_generateFrom_Ioi ℝ)
    isPiSystem_Ioi huniv

/-- A signed Borel measure that annihilates every bounded continuous function is zero. -/
theorem eq_zero_of_forall_integral_eq_zero [TopologicalSpace X] [HasOuterApproxClosed X]
    [BorelSpace X] (h : ∀ f : X →ᵇ ℝ, ∫ᵛ x, f x ∂<•μ = 0) : μ = 0 := by
  obtain ⟨ν₁, ν₂, _, _, rfl⟩ := μ.exists_eq_sub
  obtain rfl : ν₁ = ν₂ := ext_of_forall_integral_eq_of_IsFiniteMeasure fun f ↦ by
    rw [← sub_eq_zero, ← h f,
      integral_toSignedMeasure_sub _ _ f.continuous.stronglyMeasurable f.norm_coe_le_norm]
  exact sub_self _

end MeasureTheory.SignedMeasure
