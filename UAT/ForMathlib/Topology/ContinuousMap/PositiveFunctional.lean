/-
Copyright (c) 2027 The UAT contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The UAT contributors
-/
module

public import Mathlib.Algebra.Order.Module.PositiveLinearMap
public import Mathlib.Analysis.Convex.Cone.Extension
public import Mathlib.Topology.ContinuousMap.Compact
public import Mathlib.Topology.ContinuousMap.Lattice

/-!
# A bounded functional on `C(X, ℝ)` is a difference of positive functionals

The functional `(f, -f) ↦ L f` is dominated by the sublinear `(f, g) ↦ ‖L‖ (‖f⁺‖ + ‖g⁺‖)`. Any
extension to all pairs that stays dominated is positive, and its two components are the two parts.
-/

public section

namespace ContinuousMap

variable {X : Type*} [TopologicalSpace X] [CompactSpace X]

theorem norm_posPart_le_iff {f : C(X, ℝ)} {C : ℝ} (hC : 0 ≤ C) : ‖f⁺‖ ≤ C ↔ ∀ x, f x ≤ C := by
  simp [norm_le _ hC, posPart_def, abs_of_nonneg, hC]

theorem apply_le_norm_posPart (f : C(X, ℝ)) (x : X) : f x ≤ ‖f⁺‖ :=
  (norm_posPart_le_iff (norm_nonneg _)).1 le_rfl x

theorem norm_posPart_add_le (f g : C(X, ℝ)) : ‖(f + g)⁺‖ ≤ ‖f⁺‖ + ‖g⁺‖ :=
  (norm_posPart_le_iff (by positivity)).2 fun x ↦
    add_le_add (f.apply_le_norm_posPart x) (g.apply_le_norm_posPart x)

omit [CompactSpace X] in
theorem posPart_smul {c : ℝ} (hc : 0 ≤ c) (f : C(X, ℝ)) : (c • f)⁺ = c • f⁺ := by
  ext
  simp [posPart_def, mul_max_of_nonneg _ _ hc]

/-- A continuous linear functional on `C(X, ℝ)` is the difference of two positive ones. -/
theorem exists_positiveLinearMap_sub (L : C(X, ℝ) →L[ℝ] ℝ) :
    ∃ P Q : C(X, ℝ) →ₚ[ℝ] ℝ, ∀ f, L f = P f - Q f := by
  let fst := LinearMap.fst ℝ C(X, ℝ) C(X, ℝ)
  obtain ⟨Φ, extends_L, dominated⟩ := exists_extension_of_le_sublinear
    ((L.toLinearMap ∘ₗ fst).toPMap (LinearMap.ker (fst + .snd ..)))
    (fun p ↦ ‖L‖ * (‖p.1⁺‖ + ‖p.2⁺‖))
    (fun c hc p ↦ by simp [posPart_smul hc.le, norm_smul, abs_of_pos hc]; ring)
    (fun p q ↦ by grw [Prod.fst_add, Prod.snd_add, norm_posPart_add_le, norm_posPart_add_le]; grind)
    (by
      rintro ⟨⟨f, g⟩, h⟩
      obtain rfl : -f = g := neg_eq_of_add_eq_zero_right h
      calc L f ≤ ‖L‖ * ‖f⁺ - f⁻‖ := by simpa using (le_abs_self _).trans (L.le_opNorm f)
        _ ≤ ‖L‖ * (‖f⁺‖ + ‖(-f)⁺‖) := by grw [norm_sub_le, posPart_neg])
  have positive {f g : C(X, ℝ)} (hf : 0 ≤ f) (hg : 0 ≤ g) : 0 ≤ Φ (f, g) := by
    have := dominated (-(f, g))
    rw [map_neg] at this
    simpa [negPart_eq_zero.2 hf, negPart_eq_zero.2 hg] using this
  refine ⟨.mk₀ (Φ ∘ₗ .inl ..) fun _ h ↦ positive h le_rfl,
    .mk₀ (Φ ∘ₗ .inr ..) fun _ h ↦ positive le_rfl h, fun f ↦ ?_⟩
  calc L f = Φ (f, -f) := (extends_L ⟨(f, -f), add_neg_cancel f⟩).symm
    _ = Φ (f, 0) - Φ (0, f) := by simp [← map_sub]

end ContinuousMap
