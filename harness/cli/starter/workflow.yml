name: {title}

on: [push, pull_request]

permissions:
  contents: read

env:
  # The Git repository to install Gullin from, and the whole hash of a commit there.
  GULLIN_URL: "{url}"
  GULLIN_COMMIT: "{commit}"
  # With "true", a run whose scenarios pass also keeps the game's web export, as an artifact.
  EXPORT_WEB: "false"
  # Silences Mesa's harmless complaint that there is no display.
  NODEVICE_SELECT: "1"

defaults:
  run:
    working-directory: {folder}

jobs:
  scenarios:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - name: See that Gullin is pinned
        run: |
          if [ -z "$GULLIN_URL" ] || [[ ! "$GULLIN_COMMIT" =~ ^[0-9a-f]{40,64}$ ]]; then
            echo "::error::In .github/workflows/{file}, set GULLIN_URL to Gullin's Git repository, and GULLIN_COMMIT to the whole hash of a commit there."
            exit 1
          fi
      - name: Install a software Vulkan driver, and the headers for sound and gamepads
        run: sudo apt-get update && sudo apt-get install -y --no-install-recommends mesa-vulkan-drivers libvulkan1 pkg-config libasound2-dev libudev-dev
      - id: cache
        uses: actions/cache/restore@v6
        with:
          path: ~/.cargo/bin/gullin
          key: gullin-${{ runner.os }}-${{ runner.arch }}-${{ env.GULLIN_COMMIT }}
      - name: Install Gullin
        if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --git "$GULLIN_URL" --rev "$GULLIN_COMMIT" gullin
      # Saved now, so that a run whose scenarios fail does not have to build it again.
      - if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v6
        with:
          path: ~/.cargo/bin/gullin
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - id: check
        run: gullin check
      - if: success() || steps.check.outcome == 'failure'
        run: gullin test
      # With these, `gullin accept --from DIR` accepts what this run saw.
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: captures
          path: {captures}
      - if: env.EXPORT_WEB == 'true'
        uses: actions/cache@v6
        with:
          path: ~/.cache/gullin/player*
          key: gullin-web-player-${{ env.GULLIN_COMMIT }}
      - name: Export for the web
        if: env.EXPORT_WEB == 'true'
        run: gullin build-player && gullin export web -o "$RUNNER_TEMP/web"
      - if: env.EXPORT_WEB == 'true'
        uses: actions/upload-artifact@v7
        with:
          name: web
          path: ${{ runner.temp }}/web
