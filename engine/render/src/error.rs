/// Why no renderer could be opened.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// The machine has no usable driver, or none for the backend asked for.
    #[error("no graphics adapter was found{}\n{INSTALL}", restriction(.backend.as_deref()))]
    NoAdapter {
        /// The value of `WGPU_BACKEND`, if it is set.
        backend: Option<String>,
    },
    /// `WGPU_BACKEND` names no backend.
    #[error("WGPU_BACKEND is `{0}`, which is not a backend: use vulkan, metal, dx12 or gl")]
    UnknownBackend(String),
    /// `WGPU_ADAPTER_NAME` matches none of the adapters.
    #[error(
        "no graphics adapter matches WGPU_ADAPTER_NAME=`{wanted}`: unset it, or use part of one of these: {}",
        .found.join("; ")
    )]
    NoSuchAdapter {
        /// The value of `WGPU_ADAPTER_NAME`.
        wanted: String,
        /// The adapters there are.
        found: Vec<String>,
    },
    /// The driver refused to start a device.
    #[error(
        "{adapter} could not be started: {cause}\nChoose another with WGPU_BACKEND or WGPU_ADAPTER_NAME."
    )]
    Device {
        /// The adapter that was tried.
        adapter: String,
        /// What the driver said.
        cause: String,
    },
    /// A browser does not offer a backend.
    #[error("{backend} is not available: {cause}")]
    Browser {
        /// Its name.
        backend: &'static str,
        /// What the browser said.
        cause: String,
    },
}

const INSTALL: &str = "No graphics card is needed; install a software driver:
  Debian, Ubuntu:  sudo apt-get install mesa-vulkan-drivers libvulkan1
  Fedora:          sudo dnf install mesa-vulkan-drivers vulkan-loader
  Arch:            sudo pacman -S vulkan-swrast vulkan-icd-loader
macOS and Windows come with one. Then check with `gullin doctor`.";

fn restriction(backend: Option<&str>) -> String {
    backend.map(|backend| format!(" for WGPU_BACKEND={backend}")).unwrap_or_default()
}

/// Why a frame could not be rendered.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// A texture is larger than the adapter allows.
    #[error(
        "{name} is {width}x{height}, and this adapter takes at most {limit} texels a side: split the image"
    )]
    TextureTooLarge {
        /// The texture's reference.
        name: String,
        /// Its width.
        width: u32,
        /// Its height.
        height: u32,
        /// The adapter's longest side.
        limit: u32,
    },
    /// The frame has more geometry than fits in a buffer.
    #[error(
        "the frame needs {needed} bytes of geometry, and the limit is {limit}: draw less at once"
    )]
    TooMuchGeometry {
        /// Bytes needed.
        needed: u64,
        /// Bytes allowed.
        limit: u64,
    },
    /// The frame would take more memory than it was allowed. None of that has been taken.
    #[error("the frame needs {needed} bytes to render, and is allowed {limit}")]
    TooMuchMemory {
        /// Bytes needed.
        needed: u64,
        /// Bytes allowed.
        limit: u64,
    },
    /// The texture that was given to draw into cannot be drawn into.
    #[error(
        "cannot draw into this texture: it must be one 2D Rgba8Unorm or Bgra8Unorm image, with one sample and RENDER_ATTACHMENT usage"
    )]
    UnsuitableTexture,
    /// The frame's time ran out.
    #[error("it was still being rendered")]
    OutOfTime,
    /// The frame was abandoned early, because it could not have been finished in its time.
    #[error(
        "its sprites and shapes still had {pixels_to_go} pixels to cover, which would take about {seconds_needed:.0} seconds"
    )]
    Hopeless {
        /// The pixels that the rest of its draws cover, counting each as often as it is drawn over.
        pixels_to_go: u64,
        /// How long those would take at the best speed that the frame had reached.
        seconds_needed: f64,
    },
    /// The frame's time ran out, and the device was still busy long after. The next frame opens another.
    #[error("the graphics device had stopped answering")]
    Stuck,
    /// The device failed: it was lost, ran out of memory, or refused a command.
    #[error("the graphics device failed: {0}")]
    Device(String),
}

impl RenderError {
    pub(crate) fn device(cause: impl std::fmt::Display) -> Self {
        Self::Device(cause.to_string())
    }
}
