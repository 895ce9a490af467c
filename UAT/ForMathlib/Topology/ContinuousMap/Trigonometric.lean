/-
Copyright (c) 2027 The UAT contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The UAT contributors
-/
module

public import Mathlib.Analysis.LocallyConvex.SeparatingDual
public import Mathlib.Analysis.SpecialFunctions.Trigonometric.Basic
public import Mathlib.Topology.ContinuousMap.StoneWeierstrass

/-!
# Trigonometric polynomials on a normed space

The plane waves `x ↦ cos (w x + b)` span an algebra that separates points. So by the
Stone–Weierstrass theorem they approximate every continuous function on a compact set.
-/

@[expose] public section

open Real Set Submodule

namespace ContinuousMap

variable {E : Type*} [NormedAddCommGroup E] [NormedSpace ℝ E]

/-- The plane wave `x ↦ cos (w x + b)`. -/
@[simps]
noncomputable def planeWave (w : E →L[ℝ] ℝ) (b : ℝ) : C(E, ℝ) where
  toFun x := cos (w x + b)

theorem planeWave_mul (v w : E →L[ℝ] ℝ) (a b : ℝ) : planeWave v a * planeWave w b =
    (2⁻¹ : ℝ) • (planeWave (v + w) (a + b) + planeWave (v - w) (a - b)) := by
  ext x
  simp [add_add_add_comm (v x), ← add_sub_add_comm, cos_add (v x + a), cos_sub (v x + a)]
  ring

variable (E) in
/-- The algebra of finite linear combinations of plane waves. -/
noncomputable def trigPolynomials : Subalgebra ℝ C(E, ℝ) :=
  (span ℝ (range (planeWave (E := E)).uncurry)).toSubalgebra
    (subset_span ⟨(0, 0), by ext; simp⟩) fun _ _ hf hg ↦ by
      refine (span_mul_span ..).trans_le (span_le.2 ?_) (mul_mem_mul hf hg)
      rintro _ ⟨_, ⟨⟨v, a⟩, rfl⟩, _, ⟨⟨w, b⟩, rfl⟩, rfl⟩
      simp only [Function.uncurry, planeWave_mul]
      exact smul_mem _ _ (add_mem (subset_span ⟨(_, _), rfl⟩) (subset_span ⟨(_, _), rfl⟩))

theorem planeWave_mem_trigPolynomials (w : E →L[ℝ] ℝ) (b : ℝ) : planeWave w b ∈ trigPolynomials E :=
  subset_span ⟨(w, b), rfl⟩

/-- A linear space that holds every plane wave holds every trigonometric polynomial. -/
theorem mem_of_mem_trigPolynomials {V : Submodule ℝ C(E, ℝ)} (hV : ∀ w b, planeWave w b ∈ V)
    {f : C(E, ℝ)} (hf : f ∈ trigPolynomials E) : f ∈ V := by
  have le : span ℝ (range (planeWave (E := E)).uncurry) ≤ V :=
    span_le.2 (range_subset_iff.2 fun (w, b) ↦ hV w b)
  exact le hf

theorem exists_abs_le_of_mem_trigPolynomials {f : C(E, ℝ)} (hf : f ∈ trigPolynomials E) :
    ∃ C, ∀ x, |f x| ≤ C := by
  obtain ⟨g, rfl⟩ := mem_of_mem_trigPolynomials
    (V := LinearMap.range (BoundedContinuousFunction.toContinuousMapLinearMap E ℝ ℝ))
    (fun w b ↦ ⟨.ofNormedAddCommGroup _ (planeWave w b).continuous 1 fun _ ↦ abs_cos_le_one _, rfl⟩)
    hf
  exact ⟨‖g‖, g.norm_coe_le_norm⟩

/-- Trigonometric polynomials separate points. -/
theorem trigPolynomials_separatesPoints : (trigPolynomials E).SeparatesPoints := by
  intro x y h
  obtain ⟨w, hw⟩ := SeparatingDual.exists_eq_one (R := ℝ) (sub_ne_zero.2 h)
  refine ⟨_, ⟨_, planeWave_mem_trigPolynomials (π • w) (-(π * w y)), rfl⟩, ?_⟩
  have : π * w x + -(π * w y) = π := by rw [map_sub] at hw; linear_combination π * hw
  norm_num [this]

/-- **Stone–Weierstrass**: on a compact set, trigonometric polynomials approximate every continuous
function. -/
theorem exists_mem_trigPolynomials_near {K : Set E} (hK : IsCompact K) (f : C(K, ℝ)) {ε : ℝ}
    (hε : 0 < ε) : ∃ g ∈ trigPolynomials E, ∀ x : K, |f x - g x| < ε := by
  have := isCompact_iff_compactSpace.1 hK
  let A := (trigPolynomials E).map (compRightAlgHom ℝ ℝ (.restrict K (.id E)))
  have separates : A.SeparatesPoints := fun x y h ↦ by
    obtain ⟨_, ⟨g, hg, rfl⟩, ne⟩ := trigPolynomials_separatesPoints (Subtype.coe_ne_coe.2 h)
    exact ⟨_, ⟨_, ⟨g, hg, rfl⟩, rfl⟩, ne⟩
  obtain ⟨⟨_, g, hg, rfl⟩, near⟩ :=
    exists_mem_subalgebra_near_continuous_of_separatesPoints A separates f f.continuous ε hε
  exact ⟨g, hg, fun x ↦ (abs_sub_comm _ _).trans_lt (near x)⟩

end ContinuousMap
