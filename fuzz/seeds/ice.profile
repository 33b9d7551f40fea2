{ "format_version": 1, "name": "Ice", "type": "physics_material", "values": { "friction": 0.05, "restitution": 0.1 } }
