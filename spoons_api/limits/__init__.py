"""Limits what one caller can cost the others, in time on the event loop and in rate of requests.

`cpu` delays work, so that no IP address keeps another waiting. `policy` refuses work, using the token buckets in
`rates`. The service makes one `Limits` and hands it to the runtime. `SPOONS_RATE_LIMITS=off` disables these limits.
"""
