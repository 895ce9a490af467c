/-
Copyright (c) 2027 The UAT contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The UAT contributors
-/
module

public import UAT.Density.Characterization
public import UAT.Limits.Convergence
public import UAT.Limits.Generalization
public import UAT.Limits.Learning
public import UAT.Statements

/-!
# The hypotheses can hold

A theorem whose hypotheses contradict each other says nothing. Here each conditional result of the
library is applied to concrete data, with every hypothesis proved. The examples also show how to
call the theorems.
-/

open Filter MeasureTheory Real Set Topology

noncomputable section

namespace UAT.Statements

/-! ## One input: the parabola and the identity, on the unit interval and on an uneven grid -/

/-- The squares `0, 1, 4, 9` form an uneven grid. -/
public theorem _root_.UAT.isGrid_sq : IsGrid (fun i ↦ (i : ℝ) ^ 2) 3 :=
  fun _ _ h _ ↦ by dsimp only; gcongr

private theorem cells (i : ℕ) (hi : i < 3) : ((i + 1 : ℕ) : ℝ) ^ 2 - (i : ℝ) ^ 2 ≤ 5 := by
  interval_cases i <;> norm_num

example := relu_interpolation (y := fun i ↦ i)
  (s := fun j ↦ cellSlope (fun i ↦ (i : ℝ) ^ 2) (↑) (j - 1))
  (isGrid_iff_strictMonoOn.1 isGrid_sq) (fun _ _ ↦ rfl) (i := 1) (t := 2) (by simp) (by norm_num)

example := relu_error_le_modulus (f := id) zero_lt_one two_pos fun _ _ _ _ h ↦ h

example := relu_universal_on_interval (A := 0) (B := 1) continuous_sqrt.continuousOn one_pos

example := abs_sub_interpolant_le_modulus (t := 2) isGrid_sq three_pos cells
  continuous_sqrt.continuousOn (by norm_num)

example := abs_sub_interpolant_le_of_lipschitzOnWith (t := 2) isGrid_sq three_pos cells
  LipschitzWith.id.lipschitzOnWith (by norm_num)

example := abs_sub_interpolant_le_of_abs_deriv2_le (f := (· ^ 2)) (M := 2) (t := 2) isGrid_sq
  three_pos cells (by fun_prop) (by simp) (by norm_num)

example := relu_rate_convex (f := (· ^ 2)) (M := 2) zero_lt_one two_pos (by fun_prop) (by simp)

example := relu_rate_lower (f := (· ^ 2)) (m := 2) zero_lt_one zero_le_two (by fun_prop)
  (by simp)

example := depth_separation (k := 3) (m := 6) (by simp)

example := eval_trapezoid (K := ℚ) (a := 0) (b := 1) (c := 2) (d := 4) one_pos one_le_two
  (by norm_num)

/-! ## Density: the product of two inputs, on the unit square -/

private theorem square : IsCompact (Icc (0 : Fin 2 → ℝ) 1) := isCompact_Icc

private theorem product : Continuous fun x : Fin 2 → ℝ ↦ x 0 * x 1 := by fun_prop

example := riesz_markov_signed (ContinuousMap.evalCLM ℝ (0 : unitInterval))

example := sigmoidal_discriminatory continuous_sigmoid tendsto_sigmoid_atBot tendsto_sigmoid_atTop
  square 0 (by simp)

example := cybenko continuous_sigmoid tendsto_sigmoid_atBot tendsto_sigmoid_atTop square
  product.continuousOn one_pos

example := leshno continuous_relu (not_isPolynomial_iff.1 not_isPolynomial_relu) square
  product.continuousOn one_pos

example := leshno_of_ae_continuous isAdmissible_heaviside.1 isAdmissible_heaviside.2
  heaviside_not_ae_eq square product.continuousOn one_pos

example := hornik_lp (d := 2) continuous_sigmoid ⟨1, abs_sigmoid_le_one⟩
  isSigmoidal_sigmoid.exists_ne (.dirac 0 + .dirac 1) one_le_two (by simp) (memLp_const 1) one_pos

example := (isUniversal_tanh square).exists_sum_smul
  (ne_zero_of_not_isPolynomial not_isPolynomial_tanh) continuousOn_id one_pos

example := isUniversal_iff_not_isPolynomial continuous_silu isCompact_Icc
  (Icc_infinite (zero_lt_one' ℝ))

example := isAdmissible_heaviside.isUniversal_iff volume (isCompact_Icc (a := (0 : ℝ)) (b := 1))
  (by simp)

example := IsUniversal.exists_sum_inner (K := Icc (0 : ℝ) 1)
  (isUniversal_leakyRelu (α := 0.01) (by norm_num) isCompact_Icc) continuousOn_id one_pos

example := not_isPolynomial_of_tendsto_atTop tendsto_sigmoid_atTop (sigmoid_lt one_pos).ne

example : ¬IsPolynomial heaviside := not_isPolynomial_of_not_differentiableAt (t := 0) fun h ↦ by
  have left : Tendsto heaviside (𝓝[<] 0) (𝓝 0) := tendsto_const_nhds.congr'
    (eventually_nhdsWithin_of_forall fun _ ht ↦ (if_neg (not_le.2 ht)).symm)
  simpa [heaviside] using tendsto_nhds_unique left h.continuousAt.continuousWithinAt

/-! ## Limits -/

example := IsPolynomial.not_isUniversal_of_nonempty_interior ⟨.X ^ 2, rfl⟩ (K := Icc (0 : ℝ) 1)
  (by simp)

example := (ScalarNet.mk (0 : ℚ) [hinge 1 0]).affineOn_of_no_kink (a := 0) (b := 1)
  (by simp [ScalarNet.kinks, Neuron.kink, hinge])

example (N : ScalarNet ℝ) := N.exists_eqOn_finset {0, 1} zero_lt_one

example := polynomial_not_universal (d := 1) (.X ^ 2)
  (isCompact_Icc.image (f := fun t _ ↦ t) (by fun_prop))
  ((Icc_infinite (zero_lt_one' ℝ)).image fun _ _ _ _ h ↦ congrFun h 0)

example := bias_free_homogeneous ![1, -2] ![![1, 0], ![3, -1]] zero_le_two ![1, 5]

example := And.intro (hasDerivAt_clip one_half_pos) (map_clip_apply_Ioi one_half_pos)

example := not_dense_biasFree (K := Icc (0 : Fin 2 → ℝ) 1) (left_mem_Icc.2 zero_le_one)

example := abs_iterDiff_div_le (n := 2) (Polynomial.natDegree_X_pow_le 2) ⟨0, []⟩ (f := sin)
  (x := 0) (h := 1) (ε := 1) fun _ _ ↦ by simpa using abs_sin_le_one _

example (N : ScalarNet ℝ) :=
  N.exists_eqOn_and_eval_eq_add (isClosed_Icc (a := 0) (b := 1)) (x := 2) (by simp)

example := half_le_squaredLoss (m := 1) (θ := fun t ↦ t.rec (fun _ ↦ -1) fun _ ↦ descend 1)
  (η := fun _ ↦ 1) (by simp [IsDead]) fun _ ↦ rfl

/-! ## Recurrent networks: the systems `s ↦ s + x` and `s ↦ s / 2 + x` -/

example (x : ℕ → ℝ) := dist_orbit_le (g := fun s u ↦ s + u) (g' := fun s u ↦ s + u + 1) (L := 1)
  (δ := 1) (s₀ := 0) (x := x) (T := 50) (fun _ _ ↦ .of_dist_le_mul (by simp)) (by simp)

example := rnn_universal (g := fun s x ↦ (2⁻¹ : ℝ) • s + x) continuous_tanh
  (not_isPolynomial_iff.1 not_isPolynomial_tanh) (by fun_prop) continuous_id square square 50
  one_pos

example := rnn_universal_of_contracting (g := fun s x ↦ (2⁻¹ : ℝ) • s + x) continuous_tanh
  (not_isPolynomial_iff.1 not_isPolynomial_tanh) (by fun_prop) continuous_id square square
  two_inv_lt_one (fun _ _ ↦ .of_dist_le_mul (by simp [dist_smul₀])) one_pos

example := exists_rnn_meanLoss_near (g := fun s x ↦ (2⁻¹ : ℝ) • s + x) continuous_tanh
  not_isPolynomial_tanh (by fun_prop) continuous_id square square square (loss := dist)
  continuous_dist 50 one_pos

example := rnn_horizon_needed (m := 2) 1 0 1
  (h := fun t ↦ t.rec 0 fun _ h ↦ sigmoid ∘ ((1 : Matrix _ _ ℝ).mulVec h + 0)) fun _ ↦ rfl

end UAT.Statements
