name: Gullin

on: [push, pull_request]

permissions:
  contents: read

env:
  GULLIN_VERSION: "{version}"
  # Silences Mesa's harmless complaint that there is no display.
  NODEVICE_SELECT: "1"

jobs:
  scenarios:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install a software Vulkan driver
        run: sudo apt-get update && sudo apt-get install -y --no-install-recommends mesa-vulkan-drivers libvulkan1
      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/gullin
          key: gullin-${{ runner.os }}-${{ runner.arch }}-${{ env.GULLIN_VERSION }}
      - name: Install Gullin
        if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install gullin --locked --version "=$GULLIN_VERSION"
      - run: gullin test
      # With these, `gullin accept --from DIR` accepts what this run saw.
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: captures
          path: captures/
