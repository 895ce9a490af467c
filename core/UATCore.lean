module

public import UATCore.Additive
public import UATCore.Basic
public import UATCore.Certificate.Bends
public import UATCore.Certificate.Check
public import UATCore.Certificate.Expr
public import UATCore.Certificate.Fast
public import UATCore.Certificate.Model
public import UATCore.Certificate.Poly
public import UATCore.Certificate.Sweep
public import UATCore.Difference
public import UATCore.ErrorRecursion
public import UATCore.Interpolation
public import UATCore.Kinks
public import UATCore.Net
public import UATCore.Recurrent
public import UATCore.ScalarNet
public import UATCore.Tent
