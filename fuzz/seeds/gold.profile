{ "format_version": 1, "name": "Gold", "type": "render_material",
  "values": { "base_color": [1, 0.7, 0.3, 1], "metallic": 1, "roughness": 0.4, "emissive": [0, 0, 0], "sidedness": "double" } }
