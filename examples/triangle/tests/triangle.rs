//! A golden test of a bare wgpu triangle.

use gullin_golden::{Image, Options, check};

/// A row of this many pixels is the 256 bytes that wgpu copies in.
const SIDE: u32 = 64;

#[test]
fn the_triangle_looks_as_it_did() {
    let image = pollster::block_on(render());
    // Its centroid is 8 pixels below the middle, and has a third of each corner's colour.
    assert!(
        image[(32, 40)].0[..3].iter().all(|level| level.abs_diff(85) <= 6),
        "{:?}",
        image[(32, 40)]
    );

    // Drivers may disagree about the pixels on an edge, so this goes by structure. To be exact
    // on each, pass `Options::default().per_adapter(adapter.get_info().name)`.
    check("shapes/triangle", &image, &Options::similar(0.98));
}

async fn render() -> Image {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = instance.request_adapter(&Default::default()).await.expect("an adapter");
    let descriptor =
        wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
    let (device, queue) = adapter.request_device(&descriptor).await.expect("a device");
    let (size, format) = (
        wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
        wgpu::TextureFormat::Rgba8Unorm,
    );
    let target = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    let pixels = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (SIDE * SIDE * 4).into(),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let module = &device.create_shader_module(wgpu::include_wgsl!("triangle.wgsl"));
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &target.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                store: wgpu::StoreOp::Store,
            },
        })],
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.draw(0..3, 0..1);
    drop(pass);
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(SIDE * 4), ..Default::default() };
    encoder.copy_texture_to_buffer(
        target.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &pixels, layout },
        size,
    );
    queue.submit([encoder.finish()]);

    pixels.map_async(wgpu::MapMode::Read, .., |mapped| mapped.expect("the pixels"));
    device.poll(wgpu::PollType::wait_indefinitely()).expect("the device to finish");
    let bytes = pixels.get_mapped_range(..).expect("the pixels").to_vec();
    Image::from_raw(SIDE, SIDE, bytes).expect("four bytes to a pixel")
}
