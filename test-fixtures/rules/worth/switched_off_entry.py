import sys

import switched_off
from switched_off import (
    export_moved,
    export_replaced,
)
from switched_off import export_renamed as nightly

if sys.argv[1] == "export_replaced":
    # export_replaced()
    # export_moved()
    # switched_off.export_by_name()
    # export_renamed()
    # export_scheduled()
    # export_broken()
    export_moved()
    nightly()
    getattr(switched_off, "export_by_name")()
