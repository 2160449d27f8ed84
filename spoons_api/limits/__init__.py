"""What one caller may cost everyone else: their share of the event loop, their rates and their budgets.

`cpu` delays work, so that no address keeps another waiting. `policy` refuses work, by the buckets of `rates`.
The service makes one `Limits` and hands it to the runtime. With `SPOONS_RATE_LIMITS=off`, none of it does anything.
"""
