/-
Copyright (c) 2027 The UAT contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The UAT contributors
-/
module

public import Mathlib.MeasureTheory.Integral.Bochner.ContinuousLinearMap
public import UAT.ForMathlib.MeasureTheory.Integral.RieszMarkovKakutani.Signed
public import UAT.ForMathlib.Topology.ContinuousMap.Trigonometric

/-!
# Fourier uniqueness for signed measures on a compact set

If the Fourier transform of a signed measure is zero, the measure annihilates every trigonometric
polynomial. By Stone–Weierstrass it annihilates every continuous function, and by the uniqueness in
the Riesz–Markov theorem it is zero.
-/

public section

open Complex ContinuousMap

namespace MeasureTheory.SignedMeasure

/-- The integral of a cosine is the real part of a rotated value of the Fourier transform. -/
theorem integral_cos_eq_re {X : Type*} [MeasurableSpace X] (μ : SignedMeasure X) {u : X → ℝ}
    (hu : Measurable u) (b : ℝ) :
    ∫ᵛ x, Real.cos (u x + b) ∂<•μ = ((∫ᵛ x, exp (u x * I) ∂<•μ) * exp (b * I)).re := by
  have key (ν : Measure X) [IsFiniteMeasure ν] :
      ∫ x, Real.cos (u x + b) ∂ν = ((∫ x, exp (u x * I) ∂ν) * exp (b * I)).re := by
    simp only [← integral_mul_const, ← exp_add, ← add_mul, ← ofReal_add, ← exp_ofReal_mul_I_re]
    exact integral_re (.of_bound (by fun_prop) 1 (.of_forall fun _ ↦ (norm_exp_ofReal_mul_I _).le))
  obtain ⟨ν₁, ν₂, _, _, rfl⟩ := μ.exists_eq_sub
  rw [integral_toSignedMeasure_sub _ _ (by fun_prop) fun _ ↦ Real.abs_cos_le_one _,
    integral_toSignedMeasure_sub _ _ (by fun_prop) fun _ ↦ (norm_exp_ofReal_mul_I _).le,
    key, key, sub_mul, sub_re]

/-- **Fourier uniqueness**: a signed measure on a compact subset of a normed space is zero if its
Fourier transform is zero. -/
theorem eq_zero_of_forall_integral_exp_eq_zero {E : Type*} [NormedAddCommGroup E] [NormedSpace ℝ E]
    [MeasurableSpace E] [BorelSpace E] {K : Set E} (hK : IsCompact K) {μ : SignedMeasure K}
    (h : ∀ w : E →L[ℝ] ℝ, ∫ᵛ x : K, exp (w x * I) ∂<•μ = 0) : μ = 0 := by
  have := isCompact_iff_compactSpace.1 hK
  let restrict := compRightAlgHom ℝ ℝ (.restrict K (.id E))
  have trig {g} (hg : g ∈ trigPolynomials E) : μ.integralCLM (restrict g) = 0 := by
    refine mem_of_mem_trigPolynomials
      (V := LinearMap.ker (μ.integralCLM.toLinearMap ∘ₗ restrict.toLinearMap)) (fun w b ↦ ?_) hg
    exact (μ.integral_cos_eq_re (u := fun x ↦ w x) (by fun_prop) b).trans (by simp [h])
  refine integralCLM_injective (ContinuousLinearMap.ext fun f ↦ ?_)
  suffices f ∈ closure {f | μ.integralCLM f = 0} by
    simpa using (isClosed_eq μ.integralCLM.continuous continuous_const).closure_subset this
  refine Metric.mem_closure_iff.2 fun ε hε ↦ ?_
  obtain ⟨g, hg, near⟩ := exists_mem_trigPolynomials_near hK f hε
  exact ⟨restrict g, trig hg, (dist_lt_iff hε).2 near⟩

end MeasureTheory.SignedMeasure
