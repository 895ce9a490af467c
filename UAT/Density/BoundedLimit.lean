/-
Copyright (c) 2027 The UAT contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The UAT contributors
-/
module

public import Mathlib.MeasureTheory.Integral.DominatedConvergence
public import UAT.ForMathlib.MeasureTheory.Integral.RiemannSum
public import UAT.ForMathlib.Topology.ContinuousMap.Trigonometric

/-!
# Spaces of functions that are closed under bounded pointwise limits

By dominated convergence, the functions that networks approximate in `Lᵖ` of a finite measure form
such a space. This is what replaces compactness in Hornik's theorem.

## Main results

* `UAT.IsBoundedlyClosed.setIntegral_mem`: such a space is closed under integrals in a parameter.
* `UAT.IsBoundedlyClosed.mem_of_continuous`: if it holds every plane wave, then it holds every
  bounded continuous function.
* `UAT.exists_integral_mul_cos_ne_zero`: so a continuous integrable function that is not zero has a
  non-zero frequency at which its Fourier transform is not zero.
-/

@[expose] public section

open ContinuousMap Filter MeasureTheory Real Set Topology

namespace UAT

/-- A linear space of functions holds the pointwise limit of each uniformly bounded sequence of its
members. -/
def IsBoundedlyClosed {X : Type*} (V : Submodule ℝ (X → ℝ)) : Prop :=
  ∀ (u : ℕ → X → ℝ) (f : X → ℝ) (C : ℝ), (∀ n, u n ∈ V) → (∀ n x, |u n x| ≤ C) →
    (∀ x, Tendsto (u · x) atTop (𝓝 (f x))) → f ∈ V

namespace IsBoundedlyClosed

/-- An integral of a bounded continuous family of members is a member, as the limit of its Riemann
sums. -/
theorem setIntegral_mem {X : Type*} {V : Submodule ℝ (X → ℝ)} (hV : IsBoundedlyClosed V)
    {F : ℝ → X → ℝ} (mem : ∀ y, F y ∈ V) (hF : ∀ x, Continuous (F · x)) {C : ℝ}
    (hC : ∀ y x, |F y x| ≤ C) {S : Set ℝ} (hS : IsCompact S) {φ : ℝ → ℝ} (hφ : Continuous φ) :
    (fun x ↦ ∫ y in S, φ y * F y x) ∈ V := by
  have integrable : IntegrableOn φ S := hφ.continuousOn.integrableOn_compact hS
  have bound (n x) : ∀ᵐ y ∂volume.restrict S, ‖φ y * F (gridFloor n y) x‖ ≤ ‖φ y‖ * C :=
    .of_forall fun _ ↦ norm_mul_le_of_le le_rfl (hC _ _)
  refine hV _ _ _ (V.setIntegral_gridFloor_mem mem hS integrable)
    (fun n x ↦ norm_integral_le_of_norm_le (integrable.norm.mul_const C) (bound n x)) fun x ↦ ?_
  exact tendsto_integral_of_dominated_convergence _
    (fun n ↦ (hφ.measurable.mul (measurable_comp_gridFloor (F · x) n)).aestronglyMeasurable)
    (integrable.norm.mul_const C) (bound · x) (.of_forall fun y ↦
      (((hF x).tendsto y).comp (tendsto_gridFloor tendsto_id tendsto_const_nhds)).const_mul _)

/-- A function is a member if uniformly bounded members are closer and closer to it on larger and
larger balls. -/
theorem mem_of_near {X : Type*} [SeminormedAddCommGroup X] {V : Submodule ℝ (X → ℝ)}
    (hV : IsBoundedlyClosed V) {f : X → ℝ} (C : ℝ) (h : ∀ n : ℕ, ∃ g ∈ V, (∀ x, |g x| ≤ C) ∧
      ∀ x, ‖x‖ ≤ n → |g x - f x| ≤ 1 / (n + 1)) : f ∈ V := by
  choose g mem bound near using h
  refine hV g f C mem bound fun x ↦ tendsto_sub_nhds_zero_iff.1 ?_
  exact squeeze_zero_norm' ((tendsto_natCast_atTop_atTop.eventually_ge_atTop ‖x‖).mono (near · x))
    tendsto_one_div_add_atTop_nhds_zero_nat

variable {E : Type*} [NormedAddCommGroup E] [NormedSpace ℝ E] {V : Submodule ℝ (E → ℝ)}
  (hV : IsBoundedlyClosed V) (waves : ∀ (w : E →L[ℝ] ℝ) (b : ℝ), (fun x ↦ cos (w x + b)) ∈ V)
include hV waves

/-- With the plane waves come all bounded continuous functions of a trigonometric polynomial. -/
theorem comp_mem {g : C(E, ℝ)} (hg : g ∈ trigPolynomials E) {θ : ℝ → ℝ} (hθ : Continuous θ) {C : ℝ}
    (hC : ∀ t, |θ t| ≤ C) : θ ∘ g ∈ V := by
  obtain ⟨R, hR⟩ := exists_abs_le_of_mem_trigPolynomials hg
  refine hV.mem_of_near (C + 1) fun n ↦ ?_
  obtain ⟨p, hp⟩ := exists_polynomial_near_of_continuousOn (-R) R θ hθ.continuousOn
    (1 / (n + 1)) (by positivity)
  have near (x : E) := (hp (g x) (abs_le.1 (hR x))).le
  have small : 1 / (n + 1 : ℝ) ≤ 1 := div_le_one_of_le₀ (by simp) (by positivity)
  refine ⟨fun x ↦ p.eval (g x), ?_, fun x ↦ by grind [near x, hC (g x)], fun x _ ↦ near x⟩
  have mem : ⇑(p.aeval (⟨g, hg⟩ : trigPolynomials E)).1 ∈ V :=
    mem_of_mem_trigPolynomials (V := V.comap (coeFnLinearMap ℝ)) waves (Subtype.prop _)
  convert mem
  simp

/-- With the plane waves come all bounded continuous functions: approximate one on a large ball by a
trigonometric polynomial, and clip that to keep it bounded elsewhere. -/
theorem mem_of_continuous [ProperSpace E] {f : E → ℝ} (hf : Continuous f) {C : ℝ}
    (hC : ∀ x, |f x| ≤ C) : f ∈ V := by
  have clipped (t : ℝ) : |max (-C) (min C t)| ≤ C := by grind [hC 0]
  refine hV.mem_of_near C fun n ↦ ?_
  obtain ⟨g, hg, near⟩ := exists_mem_trigPolynomials_near (isCompact_closedBall 0 n)
    (.restrict _ ⟨f, hf⟩) (ε := 1 / (n + 1)) (by positivity)
  refine ⟨_, hV.comp_mem waves hg (by fun_prop) clipped, fun _ ↦ clipped _, fun x hx ↦ ?_⟩
  have : |f x - g x| < 1 / (n + 1) := near ⟨x, mem_closedBall_zero_iff.2 hx⟩
  grind [hC x]

end IsBoundedlyClosed

/-- The functions whose product with `g` has integral zero. -/
def orthogonalTo (g : ℝ → ℝ) : Submodule ℝ (ℝ → ℝ) where
  carrier := {f | Integrable (fun t ↦ g t * f t) ∧ ∫ t, g t * f t = 0}
  zero_mem' := by simp
  add_mem' hf hf' := by
    simpa [mul_add, integral_add hf.1 hf'.1, hf.2, hf'.2] using hf.1.fun_add hf'.1
  smul_mem' c _ hf := by simpa [mul_left_comm _ c, integral_const_mul, hf.2] using hf.1.const_mul c

theorem isBoundedlyClosed_orthogonalTo {g : ℝ → ℝ} (hg : Integrable g) :
    IsBoundedlyClosed (orthogonalTo g) := by
  intro u f C mem bound lim
  have dominated (n t) : ‖g t * u n t‖ ≤ ‖g t‖ * C := norm_mul_le_of_le le_rfl (bound n t)
  have lim' (t) := (lim t).const_mul (g t)
  refine ⟨(hg.norm.mul_const C).mono'
    (aestronglyMeasurable_of_tendsto_ae _ (mem · |>.1.1) (.of_forall lim'))
    (.of_forall fun t ↦ le_of_tendsto' (lim' t).norm (dominated · t)), ?_⟩
  exact tendsto_nhds_unique (tendsto_integral_of_dominated_convergence _ (mem · |>.1.1)
    (hg.norm.mul_const C) (.of_forall <| dominated ·) (.of_forall lim'))
    (tendsto_const_nhds.congr fun n ↦ (mem n).2.symm)

/-- A bounded continuous integrable function that is not zero correlates with some wave of non-zero
frequency. Otherwise it would be orthogonal to all bounded continuous functions, itself included. -/
theorem exists_integral_mul_cos_ne_zero {g : ℝ → ℝ} (hg : Continuous g) (hi : Integrable g)
    {C t₀ : ℝ} (hC : ∀ t, |g t| ≤ C) (h₀ : g t₀ ≠ 0) :
    ∃ ξ ≠ 0, ∃ b, ∫ t, g t * cos (ξ * t + b) ≠ 0 := by
  by_contra! zero
  have closed := isBoundedlyClosed_orthogonalTo hi
  have wave {ξ : ℝ} (hξ : ξ ≠ 0) (b : ℝ) : (fun t ↦ cos (ξ * t + b)) ∈ orthogonalTo g :=
    ⟨hi.mul_bdd (by fun_prop) (.of_forall fun _ ↦ abs_cos_le_one _), zero ξ hξ b⟩
  have waves (w : ℝ →L[ℝ] ℝ) (b : ℝ) : (fun t ↦ cos (w t + b)) ∈ orthogonalTo g := by
    obtain ⟨ξ, hξ, lim⟩ := mem_closure_iff_seq_limit.1 (dense_compl_singleton 0 (w 1))
    refine closed _ _ 1 (fun n ↦ wave (hξ n) b) (fun _ _ ↦ abs_cos_le_one _) fun t ↦ ?_
    rw [show w t = w 1 * t by simpa [mul_comm] using w.map_smul t 1]
    exact (continuous_cos.tendsto _).comp ((lim.mul_const t).add_const b)
  obtain ⟨integrable, self⟩ := closed.mem_of_continuous waves hg hC
  exact (integral_pos_of_integrable_nonneg_nonzero (hg.mul hg) integrable
    (fun _ ↦ mul_self_nonneg _) (mul_ne_zero h₀ h₀)).ne' self

end UAT
