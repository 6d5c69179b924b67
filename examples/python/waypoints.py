"""From a screenshot to waypoints: waypoints.py examples/minimap.png route.png"""
import sys

import waygrid
from PIL import Image

screen = Image.open(sys.argv[1])  # or ImageGrab.grab(), or an OpenCV array with format="bgr"
route = waygrid.navigate(screen, (22, 40), (297, 168), floor="d8c49a-202020", despeckle=40,
                         clearance=3)
route.draw().save(sys.argv[2])
if not route:
    sys.exit(route.explain())
for x, y in route:
    print("tap", x, y)
