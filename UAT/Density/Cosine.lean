/-
Copyright (c) 2027 The UAT contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The UAT contributors
-/
module

public import Mathlib.Analysis.SpecialFunctions.ImproperIntegrals
public import UAT.Density.BoundedLimit
public import UAT.Density.Leshno

/-!
# Every bounded activation yields the cosine, by bounded limits

Let `V` be a linear space of functions of one variable, closed under affine changes of the variable
and under bounded pointwise limits. If it holds a bounded continuous function `σ` that is not
constant, then it holds the cosine. Unlike the difference quotients in the proof of Leshno's
theorem, each step keeps the approximants bounded on the whole line.

1. `V` holds each mollification `ψ` of `σ`, and one of them has `ψ'' b ≠ 0`.
2. Averaging `ψ''` over dilations about `b` gives `(ψ (b + t) - 2 ψ b + ψ (b - t)) / t ^ 2`. So `V`
   holds an integrable function `g` that is not zero.
3. The convolution of `g` with a suitable wave is a non-zero wave of the same frequency.
-/

@[expose] public section

open Filter MeasureTheory Metric Real Set Topology
open scoped Convolution

namespace UAT

variable {σ ψ g : ℝ → ℝ} {V : Submodule ℝ (ℝ → ℝ)} {M : ℝ}

/-- A mollification of a bounded function is bounded. -/
theorem IsMollification.exists_abs_le (hψ : IsMollification σ ψ) (hM : ∀ t, |σ t| ≤ M) :
    ∃ C, ∀ t, |ψ t| ≤ C := by
  obtain ⟨φ, smooth, compact, rfl⟩ := hψ
  exact ⟨∫ y, ‖φ y‖ * M, fun t ↦ norm_integral_le_of_norm_le (f := fun y ↦ φ y * σ (t - y))
    ((smooth.continuous.integrable_of_hasCompactSupport compact).norm.mul_const M)
    (.of_forall fun _ ↦ norm_mul_le_of_le le_rfl (hM _))⟩

/-- The average of `f` over the interval of radius `t` about `b`, under a triangular weight. -/
noncomputable def triangleAverage (f : ℝ → ℝ) (b t : ℝ) : ℝ :=
  ∫ r in Icc (0 : ℝ) 1, (1 - r) * (f (r * t + b) + f (-r * t + b))

@[simp]
theorem triangleAverage_zero (f : ℝ → ℝ) (b : ℝ) : triangleAverage f b 0 = f b := by
  simp [triangleAverage, integral_Icc_eq_integral_Ioc, ← intervalIntegral.integral_of_le,
    intervalIntegral.integral_comp_sub_left (fun r ↦ r)]
  ring

theorem continuous_triangleAverage {f : ℝ → ℝ} (hf : Continuous f) (b : ℝ) :
    Continuous (triangleAverage f b) :=
  continuous_parametric_integral_of_continuous (by fun_prop) isCompact_Icc

theorem abs_triangleAverage_le {f : ℝ → ℝ} (hf : ∀ t, |f t| ≤ M) (b t : ℝ) :
    |triangleAverage f b t| ≤ M + M := by
  refine (norm_setIntegral_le_of_norm_le_const (E := ℝ) (C := 1 * (M + M)) measure_Icc_lt_top
    fun r hr ↦ ?_).trans_eq (by simp)
  exact norm_mul_le_of_le (abs_le.2 (by grind)) (norm_add_le_of_le (hf _) (hf _))

/-- Taylor's formula: the triangular average of `ψ''` is the second difference quotient of `ψ`. -/
theorem sq_mul_triangleAverage {ψ' ψ'' : ℝ → ℝ} (d₁ : ∀ t, HasDerivAt ψ (ψ' t) t)
    (d₂ : ∀ t, HasDerivAt ψ' (ψ'' t) t) (hψ'' : Continuous ψ'') (b t : ℝ) :
    t ^ 2 * triangleAverage ψ'' b t = ψ (t + b) + ψ (-t + b) - 2 * ψ b := by
  have primitive (r : ℝ) : HasDerivAt
      (fun r ↦ (1 - r) * t * (ψ' (r * t + b) - ψ' (-r * t + b)) + (ψ (r * t + b) + ψ (-r * t + b)))
      (t ^ 2 * ((1 - r) * (ψ'' (r * t + b) + ψ'' (-r * t + b)))) r := by
    have up := (hasDerivAt_mul_const (x := r) t).add_const b
    have down := ((hasDerivAt_neg r).mul_const t).add_const b
    refine (((((hasDerivAt_id r).const_sub 1).mul_const t).mul
      (((d₂ _).comp r up).sub ((d₂ _).comp r down))).add
      (((d₁ _).comp r up).add ((d₁ _).comp r down))).congr_deriv ?_
    simp only [Pi.sub_apply, Function.comp_apply, id]
    ring
  rw [triangleAverage, ← integral_const_mul, integral_Icc_eq_integral_Ioc,
    ← intervalIntegral.integral_of_le zero_le_one, intervalIntegral.integral_eq_sub_of_hasDerivAt
      (fun r _ ↦ primitive r) (Continuous.intervalIntegrable (by fun_prop) _ _)]
  simp [two_mul]

/-- The triangular average of the second derivative of a bounded mollification decays like `t⁻²`. -/
theorem IsMollification.integrable_triangleAverage (hψ : IsMollification σ ψ) (h : IsAdmissible σ)
    (hM : ∀ t, |σ t| ≤ M) (b : ℝ) : Integrable (triangleAverage (deriv^[2] ψ) b) := by
  have continuous := ((hψ.iterate_deriv h 2).differentiable h).continuous
  obtain ⟨C, hC⟩ := hψ.exists_abs_le hM
  obtain ⟨C', hC'⟩ := (hψ.iterate_deriv h 2).exists_abs_le hM
  refine (integrable_inv_one_add_sq.const_mul (C' + C' + 4 * C)).mono'
    (continuous_triangleAverage continuous b).aestronglyMeasurable (.of_forall fun t ↦ ?_)
  have far : |t ^ 2 * triangleAverage (deriv^[2] ψ) b t| ≤ 4 * C := by
    rw [sq_mul_triangleAverage (ψ := ψ) (hψ.hasDerivAt_iterate_deriv h 0)
      (hψ.hasDerivAt_iterate_deriv h 1) continuous]
    grind [hC (t + b), hC (-t + b), hC b]
  rw [abs_mul, abs_sq] at far
  rw [le_mul_inv_iff₀ (by positivity), norm_eq_abs]
  linarith [abs_triangleAverage_le hC' b t]

/-- Convolution turns a wave into a combination of waves of the same frequency. -/
theorem integral_cos_mul_add_neg (hg : Integrable g) (ξ b t : ℝ) :
    (∫ y, cos (ξ * y + b) * g (y - t)) + ∫ y, cos (ξ * y + b) * g (y - -t) =
      2 * (∫ y, g y * cos (ξ * y + b)) * cos (ξ * t) := by
  have shift (t : ℝ) : ∫ y, cos (ξ * y + b) * g (y - t) = ∫ y, g y * cos (ξ * y + b + ξ * t) := by
    rw [← integral_add_right_eq_self _ t]
    congr with y
    ring_nf
  have integrable (t : ℝ) : Integrable fun y ↦ g y * cos (ξ * y + b + ξ * t) :=
    hg.mul_bdd (by fun_prop) (.of_forall fun _ ↦ abs_cos_le_one _)
  rw [shift, shift, ← integral_add (integrable _) (integrable _), ← integral_const_mul,
    ← integral_mul_const]
  simp only [cos_add (_ + b), mul_neg, cos_neg, sin_neg]
  congr with y
  ring

namespace IsBoundedlyClosed

variable (hV : IsBoundedlyClosed V) (affine : ∀ f ∈ V, ∀ r b : ℝ, (fun t ↦ f (r * t + b)) ∈ V)
include hV affine

/-- The space holds the mollifications of its bounded continuous members. -/
theorem mollification_mem (mem : σ ∈ V) (hσ : Continuous σ) (hM : ∀ t, |σ t| ≤ M)
    (hψ : IsMollification σ ψ) : ψ ∈ V := by
  obtain ⟨φ, smooth, compact, rfl⟩ := hψ
  convert hV.setIntegral_mem (F := fun y t ↦ σ (t - y))
    (fun y ↦ by simpa [sub_eq_add_neg] using affine σ mem 1 (-y)) (by fun_prop) (fun _ _ ↦ hM _)
    compact smooth.continuous using 2 with t
  exact (setIntegral_eq_integral_of_forall_compl_eq_zero fun y hy ↦ by
    simp [image_eq_zero_of_notMem_tsupport hy]).symm

/-- The space holds the convolution of a wave with a bounded continuous integrable member. -/
theorem integral_cos_mul_mem (mem : g ∈ V) (hg : Continuous g) (hM : ∀ t, |g t| ≤ M)
    (hi : Integrable g) (ξ b : ℝ) : (fun t ↦ ∫ y, cos (ξ * y + b) * g (y - t)) ∈ V := by
  have bound (t y : ℝ) : ‖cos (ξ * y + b) * g (y - t)‖ ≤ ‖g (y - t)‖ := by
    simpa only [one_mul] using norm_mul_le_of_le (α := ℝ) (abs_cos_le_one (ξ * y + b)) le_rfl
  have integrable (t : ℝ) := (hi.comp_sub_right t).norm
  refine hV (fun n t ↦ ∫ y in closedBall (0 : ℝ) n, cos (ξ * y + b) * g (y - t)) _ (∫ y, ‖g y‖)
    (fun n ↦ ?_) (fun n t ↦ ?_) fun t ↦ ?_
  · exact hV.setIntegral_mem (fun y ↦ by simpa [neg_add_eq_sub] using affine g mem (-1) y)
      (by fun_prop) (fun _ _ ↦ hM _) (isCompact_closedBall _ _) (by fun_prop)
  · rw [← integral_sub_right_eq_self (‖g ·‖) t]
    exact (norm_integral_le_of_norm_le (integrable t).restrict (.of_forall (bound t))).trans
      (setIntegral_le_integral (integrable t) (.of_forall fun _ ↦ norm_nonneg _))
  · simpa only [iUnion_closedBall_nat, Measure.restrict_univ] using tendsto_setIntegral_of_monotone
      (s := fun n : ℕ ↦ closedBall (0 : ℝ) n) (fun _ ↦ measurableSet_closedBall)
      (fun _ _ h ↦ closedBall_subset_closedBall (Nat.cast_le.2 h))
      ((integrable t).mono' (by fun_prop) (.of_forall (bound t))).integrableOn

/-- With a bounded continuous integrable member that is not zero, the space holds the cosine. -/
theorem cos_mem_of_integrable (mem : g ∈ V) (hg : Continuous g) (hM : ∀ t, |g t| ≤ M)
    (hi : Integrable g) {t₀ : ℝ} (h₀ : g t₀ ≠ 0) : cos ∈ V := by
  obtain ⟨ξ, hξ, b, hb⟩ := exists_integral_mul_cos_ne_zero hg hi hM h₀
  have wave := affine _ (hV.integral_cos_mul_mem affine mem hg hM hi ξ b)
  convert V.smul_mem (2 * ∫ y, g y * cos (ξ * y + b))⁻¹ (add_mem (wave ξ⁻¹ 0) (wave (-ξ⁻¹) 0))
    using 1
  ext t
  simp only [Pi.smul_apply, Pi.add_apply, add_zero, neg_mul, integral_cos_mul_add_neg hi,
    smul_eq_mul, mul_inv_cancel_left₀ hξ, inv_mul_cancel_left₀ (mul_ne_zero two_ne_zero hb)]

/-- With a bounded continuous member that is not constant, the space holds the cosine. -/
theorem cos_mem (mem : σ ∈ V) (hσ : Continuous σ) (hM : ∀ t, |σ t| ≤ M) {s t : ℝ}
    (hne : σ s ≠ σ t) : cos ∈ V := by
  have h := isAdmissible_of_continuous hσ
  obtain ⟨ψ, hψ, b, hb⟩ := h.exists_iterate_deriv_ne_zero
    (not_ae_eq_of_not_isPolynomial hσ (not_isPolynomial_of_bounded hM hne)) 2
  have hψ'' := hψ.iterate_deriv h 2
  have continuous := (hψ''.differentiable h).continuous
  have dilation := affine _ (hV.mollification_mem affine mem hσ hM hψ'')
  obtain ⟨C, hC⟩ := hψ''.exists_abs_le hM
  have average : triangleAverage (deriv^[2] ψ) b ∈ V :=
    hV.setIntegral_mem (fun r ↦ add_mem (dilation r b) (dilation (-r) b))
      (fun _ ↦ by simp only [Pi.add_apply]; fun_prop)
      (fun _ _ ↦ norm_add_le_of_le (E := ℝ) (hC _) (hC _)) isCompact_Icc (by fun_prop)
  exact hV.cos_mem_of_integrable affine average (continuous_triangleAverage continuous b)
    (abs_triangleAverage_le hC b) (hψ.integrable_triangleAverage h hM b) (t₀ := 0)
    (by rwa [triangleAverage_zero])

end IsBoundedlyClosed

end UAT
