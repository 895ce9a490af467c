/-
Copyright (c) 2027 The UAT contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The UAT contributors
-/
module

public import Mathlib.Analysis.Calculus.Deriv.Pow
public import Mathlib.Analysis.Calculus.MeanValue
public import Mathlib.Topology.Algebra.Module.FiniteDimension

/-!
# Two ways to recognize a polynomial

A function whose `k`-th derivative vanishes is a polynomial of degree less than `k`, and so is a
pointwise limit of such polynomials.
-/

public section

open Filter Set Topology

/-- A function whose `k`-th derivative vanishes is a polynomial of degree less than `k`. -/
theorem exists_eq_sum_pow_of_iterate_deriv_eq_zero {f : ℝ → ℝ} {k : ℕ}
    (hf : ∀ j < k, Differentiable ℝ (deriv^[j] f)) (h : deriv^[k] f = 0) :
    ∃ c : Fin k → ℝ, ∀ t, f t = ∑ j, c j * t ^ (j : ℕ) := by
  induction k generalizing f with
  | zero => exact ⟨0, congrFun h⟩
  | succ k ih =>
    obtain ⟨c, hc⟩ := ih (f := deriv f) (fun j hj ↦ hf (j + 1) (by omega)) h
    have rest (t : ℝ) :
        HasDerivAt (fun t ↦ f t - ∑ j, c j / (j + 1) * t ^ (j + 1 : ℕ)) 0 t := by
      refine ((hf 0 k.succ_pos t).hasDerivAt.sub
        (.fun_sum fun j _ ↦ (hasDerivAt_pow _ t).const_mul _)).congr_deriv ?_
      simp [hc, ← mul_assoc, Nat.cast_add_one_ne_zero]
    refine ⟨Fin.cons (f 0) fun j ↦ c j / (j + 1), fun t ↦ ?_⟩
    simpa [Fin.sum_univ_succ, sub_eq_iff_eq_add] using
      is_const_of_deriv_eq_zero (fun t ↦ (rest t).differentiableAt) (fun t ↦ (rest t).deriv) t 0

/-- A pointwise limit, on any set, of polynomials of degree less than `k` is a polynomial there. -/
theorem exists_polynomial_eqOn_of_tendsto {ι : Type*} {l : Filter ι} [l.NeBot] {k : ℕ}
    {c : ι → Fin k → ℝ} {f : ℝ → ℝ} {s : Set ℝ}
    (h : ∀ t ∈ s, Tendsto (fun i ↦ ∑ j, c i j * t ^ (j : ℕ)) l (𝓝 (f t))) :
    ∃ p : Polynomial ℝ, ∀ t ∈ s, f t = p.eval t := by
  let V := LinearMap.range (Fintype.linearCombination ℝ fun (j : Fin k) (t : s) ↦ t.1 ^ (j : ℕ))
  obtain ⟨a, ha⟩ : (fun t : s ↦ f t) ∈ V :=
    V.closed_of_finiteDimensional.mem_of_tendsto (tendsto_pi_nhds.2 fun t ↦ h t t.2)
      (.of_forall fun i ↦ ⟨c i, by ext; simp [Fintype.linearCombination_apply]⟩)
  refine ⟨∑ j : Fin k, .monomial j (a j), fun t ht ↦ ?_⟩
  simpa [Polynomial.eval_finsetSum, Fintype.linearCombination_apply] using congrFun ha.symm ⟨t, ht⟩
