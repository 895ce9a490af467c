/-
Copyright (c) 2027 The UAT contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The UAT contributors
-/
module

public import Mathlib.MeasureTheory.Function.Floor
public import Mathlib.MeasureTheory.Integral.Bochner.Set
public import Mathlib.MeasureTheory.Measure.Haar.OfBasis

/-!
# Riemann sums of a family of functions

Rounding the parameter `y` down to a grid turns the integral `∫ y, φ y * F y x` into a finite linear
combination of the functions `F y`, with coefficients that do not depend on `x`.
-/

@[expose] public section

open Filter MeasureTheory Set Topology

/-- The number `y` rounded down to a multiple of `1 / (n + 1)`. -/
noncomputable def Real.gridFloor (n : ℕ) (y : ℝ) : ℝ := ⌊(n + 1) * y⌋ / (n + 1)

namespace Real

theorem abs_gridFloor_sub_le (n : ℕ) (y : ℝ) : |gridFloor n y - y| ≤ 1 / (n + 1) := by
  have pos : (0 : ℝ) < n + 1 := n.cast_add_one_pos
  rw [gridFloor, div_sub' pos.ne', abs_div, abs_of_pos pos, abs_sub_comm, Int.self_sub_floor,
    Int.abs_fract]
  grw [Int.fract_lt_one]

theorem tendsto_gridFloor {ι : Type*} {l : Filter ι} {n : ι → ℕ} {y : ι → ℝ} {y₀ : ℝ}
    (hn : Tendsto n l atTop) (hy : Tendsto y l (𝓝 y₀)) :
    Tendsto (fun i ↦ gridFloor (n i) (y i)) l (𝓝 y₀) := by
  simpa using (squeeze_zero_norm (fun i ↦ abs_gridFloor_sub_le (n i) (y i))
    (tendsto_one_div_add_atTop_nhds_zero_nat.comp hn)).add hy

/-- Any function of a rounded number is measurable. -/
theorem measurable_comp_gridFloor (f : ℝ → ℝ) (n : ℕ) : Measurable fun y ↦ f (gridFloor n y) :=
  (measurable_of_countable fun k : ℤ ↦ f (k / (n + 1))).comp (measurable_const_mul _).floor

end Real

/-- A Riemann sum of members of a linear space of functions is in that space. -/
theorem Submodule.setIntegral_gridFloor_mem {X : Type*} (V : Submodule ℝ (X → ℝ)) {F : ℝ → X → ℝ}
    (hF : ∀ y, F y ∈ V) {S : Set ℝ} (hS : IsCompact S) {φ : ℝ → ℝ} (hφ : IntegrableOn φ S) (n : ℕ) :
    (fun x ↦ ∫ y in S, φ y * F (Real.gridFloor n y) x) ∈ V := by
  let cell (k : ℤ) := {y : ℝ | ⌊(n + 1) * y⌋ = k}
  let range := Finset.Icc ⌊(n + 1) * sInf S⌋ ⌊(n + 1) * sSup S⌋
  have integrable (k : ℤ) : IntegrableOn ((cell k).indicator φ) S :=
    hφ.indicator ((measurable_const_mul _).floor (measurableSet_singleton k))
  convert V.sum_mem fun k (_ : k ∈ range) ↦
    V.smul_mem (∫ y in S, (cell k).indicator φ y) (hF (k / (n + 1))) with x
  simp only [Finset.sum_apply, Pi.smul_apply, smul_eq_mul, ← integral_mul_const]
  rw [← integral_finsetSum _ fun k _ ↦ (integrable k).mul_const _]
  refine setIntegral_congr_fun hS.measurableSet fun y hy ↦ ?_
  obtain ⟨h₀, h₁⟩ := hS.isBounded.subset_Icc_sInf_sSup hy
  have : ⌊(n + 1) * y⌋ ∈ range := Finset.mem_Icc.2 ⟨by gcongr, by gcongr⟩
  simp [cell, indicator_apply, this, Real.gridFloor]
