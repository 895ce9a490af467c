/-
Copyright (c) 2027 The UAT contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The UAT contributors
-/
module

public import Mathlib.MeasureTheory.Function.ContinuousMapDense
public import Mathlib.MeasureTheory.Function.UniformIntegrable
public import UAT.Density.Cosine

/-!
# Hornik's theorem: density in `Lᵖ` of any finite measure

The measure need not have compact support, nor any finite moment. The functions that networks
approximate in `Lᵖ` are closed under bounded pointwise limits. So they include the plane waves, then
all bounded continuous functions, and those are dense. No duality of `Lᵖ` spaces is needed.

## References

* K. Hornik, *Approximation capabilities of multilayer feedforward networks*, 1991.
-/

@[expose] public section

open Filter MeasureTheory Set Topology
open scoped ENNReal

namespace UAT

section Closure

variable {X : Type*} [MeasurableSpace X] {p : ℝ≥0∞} [Fact (1 ≤ p)] {μ : Measure X}
  {V : Submodule ℝ (X → ℝ)}

variable (p μ V) in
/-- The closure in `Lᵖ` of those members of a space of functions that are in `Lᵖ`. -/
noncomputable def lpClosure : Submodule ℝ (Lp ℝ p μ) :=
  .topologicalClosure
    { carrier := {F | ∃ g ∈ V, F =ᵐ[μ] g}
      zero_mem' := ⟨0, V.zero_mem, Lp.coeFn_zero ..⟩
      add_mem' := fun ⟨g, hg, e⟩ ⟨g', hg', e'⟩ ↦
        ⟨g + g', add_mem hg hg', (Lp.coeFn_add _ _).trans (e.add e')⟩
      smul_mem' := fun c _ ⟨g, hg, e⟩ ↦
        ⟨c • g, V.smul_mem c hg, (Lp.coeFn_smul _ _).trans (e.const_smul c)⟩ }

/-- The functions that represent the members of a subspace of `Lᵖ`. -/
def representatives (S : Submodule ℝ (Lp ℝ p μ)) : Submodule ℝ (X → ℝ) where
  carrier := {f | ∃ hf : MemLp f p μ, hf.toLp f ∈ S}
  zero_mem' := ⟨.zero, S.zero_mem⟩
  add_mem' := fun ⟨hf, mem⟩ ⟨hg, mem'⟩ ↦ ⟨hf.add hg, S.add_mem mem mem'⟩
  smul_mem' := fun c _ ⟨hf, mem⟩ ↦ ⟨hf.const_smul c, S.smul_mem c mem⟩

/-- By dominated convergence, the representatives of a closed subspace of `Lᵖ` of a finite measure
are closed under bounded pointwise limits. -/
theorem isBoundedlyClosed_representatives [IsFiniteMeasure μ] (hp : p ≠ ∞)
    {S : Submodule ℝ (Lp ℝ p μ)} (hS : IsClosed (S : Set (Lp ℝ p μ))) :
    IsBoundedlyClosed (representatives S) := by
  intro u f C mem bound lim
  choose hu mem using mem
  have hf : MemLp f p μ :=
    .of_bound (aestronglyMeasurable_of_tendsto_ae _ (hu · |>.1) (.of_forall lim)) C
      (.of_forall fun x ↦ le_of_tendsto' (lim x).norm (bound · x))
  have uniform : UnifIntegrable u p μ :=
    unifIntegrable_of Fact.out hp (hu · |>.1) fun ε _ ↦ ⟨‖C‖₊ + 1, fun n ↦ by
      have small (x : X) : ¬‖C‖₊ + 1 ≤ ‖u n x‖₊ :=
        not_le.2 (((bound n x).trans (le_abs_self C)).trans_lt (lt_add_one _))
      simp [small]⟩
  refine ⟨hf, hS.mem_of_tendsto (b := atTop) ?_ (.of_forall mem)⟩
  exact (Lp.tendsto_Lp_iff_tendsto_eLpNorm'' u hu f hf).2
    (tendsto_Lp_finite_of_tendsto_ae Fact.out hp (hu · |>.1) hf uniform (.of_forall lim))

end Closure

variable {E : Type*} [NormedAddCommGroup E] [NormedSpace ℝ E] {σ : ℝ → ℝ} {M s t : ℝ}

/-- A space that is closed under bounded pointwise limits, and holds every unit of a bounded
continuous activation that is not constant, holds every plane wave. -/
theorem IsBoundedlyClosed.planeWave_mem {W : Submodule ℝ (E → ℝ)} (hW : IsBoundedlyClosed W)
    (hσ : Continuous σ) (hM : ∀ t, |σ t| ≤ M) (hne : σ s ≠ σ t)
    (units : ∀ (w : E →L[ℝ] ℝ) (b : ℝ), (fun x ↦ σ (w x + b)) ∈ W) (w : E →L[ℝ] ℝ) (b : ℝ) :
    (fun x ↦ Real.cos (w x + b)) ∈ W := by
  let V := ⨅ (w : E →L[ℝ] ℝ) (b : ℝ), W.comap (LinearMap.funLeft ℝ ℝ (w · + b))
  have mem {f} : f ∈ V ↔ ∀ (w : E →L[ℝ] ℝ) (b : ℝ), (fun x ↦ f (w x + b)) ∈ W := by
    simp only [V, Submodule.mem_iInf]
    rfl
  have closed : IsBoundedlyClosed V := fun u f C hu bound lim ↦ mem.2 fun w b ↦
    hW _ _ C (fun n ↦ mem.1 (hu n) w b) (fun _ _ ↦ bound _ _) fun _ ↦ lim _
  refine mem.1 (closed.cos_mem (fun f hf r c ↦ mem.2 fun w b ↦ ?_) (mem.2 units) hσ hM hne) w b
  simpa [mul_add, add_assoc] using mem.1 hf (r • w) (r * b + c)

/-- **Hornik's theorem**: the networks of a bounded continuous activation that is not constant are
dense in `Lᵖ` of every finite measure on a finite-dimensional space, for `1 ≤ p < ∞`. -/
theorem exists_mem_networks_eLpNorm_sub_lt [FiniteDimensional ℝ E] [MeasurableSpace E]
    [BorelSpace E] (hσ : Continuous σ) (hM : ∀ t, |σ t| ≤ M) (hne : σ s ≠ σ t) {μ : Measure E}
    [IsFiniteMeasure μ] {p : ℝ≥0∞} (hp : 1 ≤ p) (hp' : p ≠ ∞) {f : E → ℝ} (hf : MemLp f p μ)
    {ε : ℝ≥0∞} (hε : 0 < ε) : ∃ g ∈ networks σ E, eLpNorm (f - g) p μ < ε := by
  have : Fact (1 ≤ p) := ⟨hp⟩
  let S := lpClosure p μ (networks σ E)
  have hS : IsClosed (S : Set (Lp ℝ p μ)) := isClosed_closure
  have closed := isBoundedlyClosed_representatives hp' hS
  have waves := closed.planeWave_mem hσ hM hne fun w b ↦
    ⟨.of_bound (by fun_prop) M (.of_forall fun _ ↦ hM _),
      subset_closure ⟨_, unit_mem_networks w b, MemLp.coeFn_toLp _⟩⟩
  have mem : hf.toLp f ∈ S := by
    refine (BoundedContinuousFunction.toLp_denseRange ℝ μ ℝ hp').induction_on (p := (· ∈ S))
      (hf.toLp f) hS fun g ↦ ?_
    exact (closed.mem_of_continuous waves g.continuous g.norm_coe_le_norm).2
  obtain ⟨G, ⟨g, hg, e⟩, near⟩ := EMetric.mem_closure_iff.1 mem ε hε
  exact ⟨g, hg, by rwa [← eLpNorm_congr_ae (hf.coeFn_toLp.sub e), ← Lp.edist_def]⟩

end UAT
