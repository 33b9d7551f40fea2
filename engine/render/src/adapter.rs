//! Finding adapters and choosing the best one.

use std::fmt;

use crate::OpenError;

/// How many bits each channel has while a frame is blended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    /// 16 bits. Every blend rounds, so a very deep translucent stack can drift.
    Half,
    /// 32-bit floats: within one level on every adapter measured.
    Full,
}

/// What an adapter is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AdapterInfo {
    /// The name that `WGPU_ADAPTER_NAME` is matched against.
    pub name: String,
    /// Its value for `WGPU_BACKEND`.
    pub backend: &'static str,
    /// The driver and its version.
    pub driver: String,
    /// Whether it draws on the processor.
    pub software: bool,
    /// The precision it blends at.
    pub precision: Precision,
}

impl fmt::Display for AdapterInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.name, self.backend)
    }
}

pub(crate) fn without_display() -> wgpu::InstanceDescriptor {
    wgpu::InstanceDescriptor::new_without_display_handle_from_env()
}

/// An adapter, and the instance that a surface for it must come from.
type Candidate = (wgpu::Instance, wgpu::Adapter);

/// The allowed adapters, best first, and never none.
///
/// Starting GL is slow, so it is left out when another backend has one that is `good_enough`.
pub(crate) async fn candidates(
    good_enough: impl Fn(&wgpu::Adapter) -> bool,
    settings: &dyn Fn() -> wgpu::InstanceDescriptor,
) -> Result<Vec<Candidate>, OpenError> {
    let backend = variable("WGPU_BACKEND");
    let allowed = match &backend {
        None => wgpu::Backends::all(),
        Some(list) => match wgpu::Backends::from_comma_list(list) {
            none if none.is_empty() => return Err(OpenError::UnknownBackend(list.clone())),
            backends => backends,
        },
    };
    let wanted = variable("WGPU_ADAPTER_NAME");
    let is_wanted = |(_, adapter): &Candidate| {
        let name = adapter.get_info().name.to_lowercase();
        wanted.as_ref().is_none_or(|wanted| name.contains(&wanted.to_lowercase()))
    };

    let mut all = enumerate(allowed & wgpu::Backends::PRIMARY, settings).await;
    if !all.iter().any(|candidate| is_wanted(candidate) && good_enough(&candidate.1)) {
        all.extend(enumerate(allowed & wgpu::Backends::GL, settings).await);
    }
    if all.is_empty() {
        return Err(OpenError::NoAdapter { backend });
    }
    let found = all.iter().map(|(_, adapter)| describe(adapter).to_string()).collect();
    all.retain(is_wanted);
    if all.is_empty() {
        return Err(OpenError::NoSuchAdapter { wanted: wanted.unwrap_or_default(), found });
    }
    all.sort_by_key(|(_, adapter)| {
        let info = describe(adapter);
        (std::cmp::Reverse(info.precision), info.backend == "gl", info.software)
    });
    Ok(all)
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.trim().is_empty())
}

async fn enumerate(
    backends: wgpu::Backends,
    settings: &dyn Fn() -> wgpu::InstanceDescriptor,
) -> Vec<Candidate> {
    let backends = backends & wgpu::Instance::enabled_backend_features();
    if backends.is_empty() {
        return Vec::new();
    }
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        // Debug builds would otherwise load the driver's validation layers on every start.
        flags: wgpu::InstanceFlags::empty().with_env(),
        ..settings()
    });
    let adapters = instance.enumerate_adapters(backends).await;
    adapters.into_iter().map(|adapter| (instance.clone(), adapter)).collect()
}

pub(crate) fn describe(adapter: &wgpu::Adapter) -> AdapterInfo {
    let info = adapter.get_info();
    AdapterInfo {
        name: info.name,
        backend: info.backend.to_str(),
        driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
        software: info.device_type == wgpu::DeviceType::Cpu,
        precision: best_precision(adapter.features()),
    }
}

pub(crate) fn best_precision(available: wgpu::Features) -> Precision {
    if available.contains(wgpu::Features::FLOAT32_BLENDABLE) {
        Precision::Full
    } else {
        Precision::Half
    }
}

/// The format to blend in, and the features that it needs.
///
/// At 16 bits, fixed point is preferred if the `available` features allow it: it rounds up to 32
/// times more finely than a half float.
pub(crate) fn blend_format(
    adapter: &wgpu::Adapter,
    available: wgpu::Features,
    precision: Precision,
) -> (wgpu::TextureFormat, wgpu::Features) {
    use wgpu::{Features, TextureFormat};
    let fixed =
        Features::TEXTURE_FORMAT_16BIT_NORM | Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES;
    let flags = adapter.get_texture_format_features(TextureFormat::Rgba16Unorm).flags;
    let blends_fixed =
        available.contains(fixed) && flags.contains(wgpu::TextureFormatFeatureFlags::BLENDABLE);
    match precision {
        Precision::Full => (TextureFormat::Rgba32Float, Features::FLOAT32_BLENDABLE),
        Precision::Half if blends_fixed => (TextureFormat::Rgba16Unorm, fixed),
        Precision::Half => (TextureFormat::Rgba16Float, Features::empty()),
    }
}

/// Refuses an adapter that is known to draw wrongly.
pub(crate) fn require_usable(adapter: &wgpu::Adapter) -> Result<(), OpenError> {
    let info = adapter.get_info();
    let has_compute =
        adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS);
    if info.backend == wgpu::Backend::Gl
        && has_compute
        && predates_bindings(&describe(adapter).driver)
    {
        return Err(OpenError::Device {
            adapter: describe(adapter).to_string(),
            cause: "wgpu cannot bind several textures on this version of OpenGL; use Vulkan"
                .to_owned(),
        });
    }
    Ok(())
}

/// Starts a device within WebGL2's limits, apart from the size of textures.
pub(crate) async fn start(
    adapter: &wgpu::Adapter,
    required_features: wgpu::Features,
) -> Result<(wgpu::Device, wgpu::Queue), OpenError> {
    require_usable(adapter)?;
    let request = adapter.request_device(&wgpu::DeviceDescriptor {
        label: Some("gullin"),
        required_features,
        required_limits: wgpu::Limits::downlevel_webgl2_defaults()
            .using_resolution(adapter.limits()),
        memory_hints: wgpu::MemoryHints::MemoryUsage,
        ..Default::default()
    });
    request.await.map_err(|error| OpenError::Device {
        adapter: describe(adapter).to_string(),
        cause: error.to_string(),
    })
}

/// Before OpenGL 4.2 a shader cannot say where its textures are bound. wgpu takes it that any driver
/// with compute shaders can, but NVIDIA's offers those in a 3.3 context. There every texture reads as
/// the first, and so does every uniform, which can spin a shader's loop for ever.
fn predates_bindings(driver: &str) -> bool {
    ["3.3", "4.0", "4.1"].iter().any(|version| driver.starts_with(version))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_an_old_desktop_context_predates_bindings() {
        let drivers = [
            "3.3.0 NVIDIA 580.178.04",
            "4.5 (Core Profile) Mesa 22.3.6",
            "OpenGL ES 3.2 Mesa 22.3.6",
        ];
        assert_eq!(drivers.map(super::predates_bindings), [true, false, false]);
    }
}
