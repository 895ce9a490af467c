module

public import UATCore.Double
