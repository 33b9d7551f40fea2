{ "format_version": 1, "type": "render_material", "values": { "base_color": [1, 0.8, 0.5, 1], "roughness": 0.6 } }
