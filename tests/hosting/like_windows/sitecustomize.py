"""Makes a Python process look like one on Windows, as far as `spoons` can tell. Workers that it starts do too."""

import importlib
import os
import signal
import sys
import types

# The standard library would look for Windows' own modules, so these are loaded as they are.
for name in ("asyncio", "multiprocessing.connection", "multiprocessing.popen_spawn_posix", "shutil", "ssl", "uuid"):
    importlib.import_module(name)
for name in ("multiprocessing.resource_tracker", "multiprocessing.spawn", "multiprocessing.synchronize", "tqdm"):
    importlib.import_module(name)
sys.modules["multiprocessing.spawn"].sys = types.SimpleNamespace(**vars(sys))

for name in ("fcntl", "grp", "pwd", "resource", "termios"):
    sys.modules[name] = None
for name in ("fork", "getuid", "killpg", "set_blocking", "setsid"):
    delattr(os, name)
for name in ("SIGALRM", "SIGHUP", "SIGQUIT", "setitimer"):
    delattr(signal, name)
sys.platform = "win32"
