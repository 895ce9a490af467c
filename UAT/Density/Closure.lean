/-
Copyright (c) 2027 The UAT contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The UAT contributors
-/
module

public import Mathlib.Analysis.Calculus.Deriv.MeanValue
public import UAT.Density.Basic
public import UAT.ForMathlib.Topology.ContinuousMap.Trigonometric

/-!
# The functions that networks approximate on every compact set

`networkClosure σ E` is the closure of the networks under uniform convergence on compact sets. It
makes sense for discontinuous activations too.

## Main results

* `UAT.mem_networkClosure_of_hasDerivAt`: it is closed under derivatives in a parameter.
* `UAT.isUniversal_of_forall_pow_mem`: if it holds every power `t ↦ t ^ k` of one variable, the
  activation is universal in every dimension.
-/

@[expose] public section

open Filter Set Topology

namespace UAT

variable {E : Type*} [NormedAddCommGroup E] [NormedSpace ℝ E] {σ : ℝ → ℝ} {K : Set E} {f : E → ℝ}

/-- The linear space of functions that networks approximate uniformly on every compact set. -/
def networkClosure (σ : ℝ → ℝ) (E : Type*) [NormedAddCommGroup E] [NormedSpace ℝ E] :
    Submodule ℝ (E → ℝ) where
  carrier := {f | ∀ K, IsCompact K → ∀ ε > 0, ∃ g ∈ networks σ E, ∀ x ∈ K, |f x - g x| < ε}
  zero_mem' _ _ _ hε := ⟨0, zero_mem _, by simp [hε.lt]⟩
  add_mem' {f f'} hf hf' K hK ε hε := by
    obtain ⟨g, hg, near⟩ := hf K hK _ (half_pos hε)
    obtain ⟨g', hg', near'⟩ := hf' K hK _ (half_pos hε)
    exact ⟨g + g', add_mem hg hg', fun x hx ↦ by grind [near x hx, near' x hx, Pi.add_apply]⟩
  smul_mem' c f hf K hK ε hε := by
    obtain ⟨δ, hδ, small⟩ := exists_pos_mul_lt hε |c|
    obtain ⟨g, hg, near⟩ := hf K hK δ hδ
    refine ⟨c • g, Submodule.smul_mem _ c hg, fun x hx ↦ lt_of_le_of_lt ?_ small⟩
    simp only [Pi.smul_apply, smul_eq_mul, ← mul_sub, abs_mul]
    grw [near x hx]

/-- What members of the closure approximate, networks approximate. -/
theorem exists_mem_networks_near (hK : IsCompact K)
    (h : ∀ ε > 0, ∃ g ∈ networkClosure σ E, ∀ x ∈ K, |f x - g x| < ε) {ε : ℝ} (hε : 0 < ε) :
    ∃ g ∈ networks σ E, ∀ x ∈ K, |f x - g x| < ε := by
  obtain ⟨g, hg, near⟩ := h _ (half_pos hε)
  obtain ⟨g', hg', near'⟩ := hg K hK _ (half_pos hε)
  exact ⟨g', hg', fun x hx ↦ by grind [near x hx, near' x hx]⟩

theorem mem_networkClosure_of_near
    (h : ∀ K, IsCompact K → ∀ ε > 0, ∃ g ∈ networkClosure σ E, ∀ x ∈ K, |f x - g x| < ε) :
    f ∈ networkClosure σ E :=
  fun K hK _ ↦ exists_mem_networks_near hK (h K hK)

/-- A ridge function is in the closure as soon as its profile is. -/
theorem ridge_mem_networkClosure {ψ : ℝ → ℝ} (h : ψ ∈ networkClosure σ ℝ) (w : E →L[ℝ] ℝ) (b : ℝ) :
    (fun x ↦ ψ (w x + b)) ∈ networkClosure σ E := fun _ hK ε hε ↦
  have ⟨_, hg, near⟩ := h _ (hK.image (w.continuous.add continuous_const)) ε hε
  ⟨_, comp_mem_networks hg w b, fun _ hx ↦ near _ (mem_image_of_mem _ hx)⟩

/-- The derivative of a family in the closure, with respect to its parameter, is in the closure: by
the mean value theorem, it is a limit of difference quotients. -/
theorem mem_networkClosure_of_hasDerivAt {F F' : ℝ → E → ℝ} (h : ∀ r, F r ∈ networkClosure σ E)
    (hF : ∀ r x, HasDerivAt (F · x) (F' r x) r) (hF' : Continuous F'.uncurry) (r : ℝ) :
    F' r ∈ networkClosure σ E := by
  refine mem_networkClosure_of_near fun K hK ε hε ↦ ?_
  obtain ⟨U, hU, near⟩ :=
    hK.mem_uniformity_of_prod hF'.continuousOn (mem_univ r) (Metric.dist_mem_uniformity hε)
  obtain ⟨a, b, hr, sub⟩ := mem_nhds_iff_exists_Ioo_subset.1 (nhdsWithin_univ r ▸ hU)
  refine ⟨(b - a)⁻¹ • (F b - F a), Submodule.smul_mem _ _ (sub_mem (h b) (h a)), fun x hx ↦ ?_⟩
  obtain ⟨c, hc, slope⟩ := exists_hasDerivAt_eq_slope (F · x) (F' · x) (hr.1.trans hr.2)
    (HasDerivAt.continuousOn fun s _ ↦ hF s x) fun s _ ↦ hF s x
  simpa [slope, Real.dist_eq, abs_sub_comm, div_eq_inv_mul] using near c (sub hc) x hx

/-- By the Weierstrass theorem, a closure that holds every power holds every continuous function. -/
theorem mem_networkClosure_of_forall_pow_mem (h : ∀ k : ℕ, (· ^ k) ∈ networkClosure σ ℝ) {ψ : ℝ → ℝ}
    (hψ : Continuous ψ) : ψ ∈ networkClosure σ ℝ := by
  refine mem_networkClosure_of_near fun K hK ε hε ↦ ?_
  obtain ⟨p, near⟩ :=
    exists_polynomial_near_of_continuousOn (sInf K) (sSup K) ψ hψ.continuousOn ε hε
  refine ⟨∑ k ∈ .range (p.natDegree + 1), p.coeff k • (· ^ k),
    sum_mem fun k _ ↦ Submodule.smul_mem _ _ (h k), fun x hx ↦ ?_⟩
  simpa [abs_sub_comm, p.eval_eq_sum_range] using near x (hK.isBounded.subset_Icc_sInf_sSup hx)

/-- If networks of one variable approximate every power, the activation is universal on every
compact set: the cosine gives the plane waves, and Stone–Weierstrass does the rest. -/
theorem isUniversal_of_forall_pow_mem (h : ∀ k : ℕ, (· ^ k) ∈ networkClosure σ ℝ)
    (hK : IsCompact K) : IsUniversal σ K := by
  refine fun f hf _ ↦ exists_mem_networks_near hK fun ε hε ↦ ?_
  obtain ⟨g, hg, near⟩ := ContinuousMap.exists_mem_trigPolynomials_near hK ⟨_, hf.domRestrict⟩ hε
  refine ⟨g, ?_, fun x hx ↦ near ⟨x, hx⟩⟩
  exact ContinuousMap.mem_of_mem_trigPolynomials
    (V := (networkClosure σ E).comap (ContinuousMap.coeFnLinearMap ℝ))
    (ridge_mem_networkClosure (mem_networkClosure_of_forall_pow_mem h Real.continuous_cos)) hg

end UAT
