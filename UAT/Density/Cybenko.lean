/-
Copyright (c) 2027 The UAT contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The UAT contributors
-/
module

public import UAT.Density.Basic
public import UAT.Density.Discriminatory
public import UAT.ForMathlib.Analysis.LocallyConvex.Separation

/-!
# Cybenko's theorem

If the networks were not dense, Hahn–Banach would give a non-zero functional that annihilates them,
and Riesz–Markov would make it a signed measure. A discriminatory activation allows no such measure.

## References

* G. Cybenko, *Approximation by superpositions of a sigmoidal function*, 1989.
-/

public section

open MeasureTheory Set

namespace UAT

variable {E : Type*} [NormedAddCommGroup E] [NormedSpace ℝ E] {σ : ℝ → ℝ} {K : Set E}

/-- The networks of a continuous discriminatory activation are dense in `C(K, ℝ)`. -/
theorem IsDiscriminatory.dense [MeasurableSpace E] [BorelSpace E] (h : IsDiscriminatory σ K)
    (hσ : Continuous σ) (hK : IsCompact K) : Dense (networksOn σ K : Set C(K, ℝ)) := by
  have := isCompact_iff_compactSpace.1 hK
  refine Submodule.dense_iff_forall_dual_eq_zero.2 fun L hL ↦ ?_
  obtain ⟨μ, rfl⟩ := SignedMeasure.integralCLM_surjective L
  obtain rfl : μ = 0 := h μ fun w b ↦ hL ⟨fun x ↦ σ (w x + b), by fun_prop⟩
    (mem_networksOn_iff.2 ⟨_, unit_mem_networks w b, fun _ ↦ rfl⟩)
  ext
  simp

/-- **Cybenko's theorem**: a continuous sigmoidal activation is universal on every compact subset of
a real normed space. -/
theorem IsSigmoidal.isUniversal (h : IsSigmoidal σ) (hσ : Continuous σ) (hK : IsCompact K) :
    IsUniversal σ K := by
  borelize E
  exact (isUniversal_iff_dense hσ hK).2 ((h.isDiscriminatory hσ hK).dense hσ hK)

/-- Cybenko's theorem as he stated it: the networks of a continuous sigmoidal activation are dense
among the continuous functions on the unit cube. -/
theorem IsSigmoidal.dense_unitCube (h : IsSigmoidal σ) (hσ : Continuous σ) (d : ℕ) :
    Dense (networksOn σ (Icc (0 : Fin d → ℝ) 1) : Set C(Icc (0 : Fin d → ℝ) 1, ℝ)) :=
  (isUniversal_iff_dense hσ isCompact_Icc).1 (h.isUniversal hσ isCompact_Icc)

end UAT
