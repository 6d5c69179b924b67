.PHONY: demo pictures

demo: with-demo ## route across examples/minimap.png and draw it to build/demo.png
	build/waygrid path examples/minimap.png --floor d8c49a-202020 --despeckle 40 --clearance 3 \
	    --from 22,40 --to 297,168 --points smooth --draw build/demo.png
	@echo "The route is drawn in build/demo.png."

pictures: with-docs ## redraw docs/images from the examples in the docs
	@tests/docs/run --pictures
