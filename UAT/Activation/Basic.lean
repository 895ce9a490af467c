/-
Copyright (c) 2027 The UAT contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The UAT contributors
-/
module

public import Mathlib.Topology.Algebra.Polynomial
public import Mathlib.Topology.Instances.Real.Lemmas
public import Mathlib.Analysis.Calculus.Deriv.Polynomial

/-!
# Sigmoidal and polynomial activations

The two density theorems ask that an activation be sigmoidal, or that it not be a polynomial. This
file defines both notions and gives easy ways to show the second.

## Main results

A function is not a polynomial if it is

* `UAT.not_isPolynomial_of_bounded`: bounded and not constant;
* `UAT.not_isPolynomial_of_tendsto_atBot`, `UAT.not_isPolynomial_of_tendsto_atTop`: not constant,
  with a finite limit at one end;
* `UAT.not_isPolynomial_of_eqOn`: equal to a polynomial on an infinite set but not everywhere;
* `UAT.not_isPolynomial_of_not_differentiableAt`: somewhere not differentiable.
-/

@[expose] public section

open Filter Set Topology

namespace UAT

variable {σ : ℝ → ℝ} {s t c : ℝ}

/-- The function `σ` is given by a polynomial. -/
def IsPolynomial (σ : ℝ → ℝ) : Prop := ∃ p : Polynomial ℝ, σ = fun t ↦ p.eval t

theorem not_isPolynomial_iff : ¬IsPolynomial σ ↔ ∀ p : Polynomial ℝ, σ ≠ fun t ↦ p.eval t :=
  not_exists

theorem ne_zero_of_not_isPolynomial (h : ¬IsPolynomial σ) : σ ≠ 0 :=
  fun e ↦ h ⟨0, by simpa [Pi.zero_def] using e⟩

/-- A polynomial that stays bounded along some way to infinity is constant. -/
theorem IsPolynomial.apply_eq_of_isBoundedUnder (h : IsPolynomial σ) {l : Filter ℝ} [l.NeBot]
    (hl : Tendsto abs l atTop) (hb : l.IsBoundedUnder (· ≤ ·) fun t ↦ |σ t|) (s t : ℝ) :
    σ s = σ t := by
  obtain ⟨p, rfl⟩ := h
  have : p.degree ≤ 0 :=
    not_lt.1 fun hp ↦ not_isBoundedUnder_of_tendsto_atTop (p.tendsto_norm_atTop hp hl) hb
  rw [Polynomial.eq_C_of_degree_le_zero this]
  simp

/-- A bounded function that is not constant is not a polynomial. -/
theorem not_isPolynomial_of_bounded (hb : ∀ t, |σ t| ≤ c) (hne : σ s ≠ σ t) : ¬IsPolynomial σ :=
  fun h ↦ hne (h.apply_eq_of_isBoundedUnder tendsto_abs_atTop_atTop (isBoundedUnder_of ⟨c, hb⟩) s t)

/-- A function with a finite limit at `-∞` that is not constant is not a polynomial. -/
theorem not_isPolynomial_of_tendsto_atBot (hσ : Tendsto σ atBot (𝓝 c)) (hne : σ s ≠ σ t) :
    ¬IsPolynomial σ :=
  fun h ↦ hne (h.apply_eq_of_isBoundedUnder tendsto_abs_atBot_atTop hσ.abs.isBoundedUnder_le s t)

/-- A function with a finite limit at `+∞` that is not constant is not a polynomial. -/
theorem not_isPolynomial_of_tendsto_atTop (hσ : Tendsto σ atTop (𝓝 c)) (hne : σ s ≠ σ t) :
    ¬IsPolynomial σ :=
  fun h ↦ hne (h.apply_eq_of_isBoundedUnder tendsto_abs_atTop_atTop hσ.abs.isBoundedUnder_le s t)

/-- A function that equals a polynomial on an infinite set, but not everywhere, is not a
polynomial. -/
theorem not_isPolynomial_of_eqOn {S : Set ℝ} (hS : S.Infinite) (p : Polynomial ℝ)
    (heq : ∀ t ∈ S, σ t = p.eval t) (hne : σ t ≠ p.eval t) : ¬IsPolynomial σ := by
  rintro ⟨q, rfl⟩
  exact hne (q.eq_of_infinite_eval_eq p (hS.mono heq) ▸ rfl)

/-- A function that is somewhere not differentiable is not a polynomial. -/
theorem not_isPolynomial_of_not_differentiableAt (h : ¬DifferentiableAt ℝ σ t) :
    ¬IsPolynomial σ := by
  rintro ⟨p, rfl⟩
  exact h p.differentiableAt

/-- A sigmoidal function tends to `0` at `-∞` and to `1` at `+∞`. It need not be monotone. -/
structure IsSigmoidal (σ : ℝ → ℝ) : Prop where
  /-- The limit at `-∞` is `0`. -/
  tendsto_atBot : Tendsto σ atBot (𝓝 0)
  /-- The limit at `+∞` is `1`. -/
  tendsto_atTop : Tendsto σ atTop (𝓝 1)

/-- A continuous sigmoidal function is bounded. -/
theorem IsSigmoidal.exists_abs_le (h : IsSigmoidal σ) (hσ : Continuous σ) :
    ∃ M, ∀ t, |σ t| ≤ M := by
  have far : ∀ᶠ t in cocompact ℝ, |σ t| ≤ 2 := by
    rw [cocompact_eq_atBot_atTop, eventually_sup]
    exact ⟨h.tendsto_atBot.abs.eventually_le_const (by simp),
      h.tendsto_atTop.abs.eventually_le_const (by simp)⟩
  obtain ⟨K, hK, outside⟩ := mem_cocompact.1 far
  obtain ⟨M, inside⟩ := hK.exists_bound_of_continuousOn hσ.continuousOn
  refine ⟨max M 2, fun t ↦ le_max_iff.2 ((em (t ∈ K)).imp (inside t) fun ht ↦ outside ht)⟩

/-- A sigmoidal function is not constant. -/
theorem IsSigmoidal.exists_ne (h : IsSigmoidal σ) : ∃ s t, σ s ≠ σ t := by
  obtain ⟨s, hs⟩ := (h.tendsto_atBot.eventually_lt_const one_half_pos).exists
  obtain ⟨t, ht⟩ := (h.tendsto_atTop.eventually_const_lt one_half_lt_one).exists
  exact ⟨s, t, (hs.trans ht).ne⟩

/-- A sigmoidal function is not a polynomial. -/
theorem IsSigmoidal.not_isPolynomial (h : IsSigmoidal σ) : ¬IsPolynomial σ :=
  have ⟨_, _, hne⟩ := h.exists_ne
  not_isPolynomial_of_tendsto_atBot h.tendsto_atBot hne

end UAT
