name: {title}

on: [push, pull_request]

permissions:
  contents: read

env:
  # The Git repository to install Gullin from, and the whole hash of a commit there.
  GULLIN_URL: "{url}"
  GULLIN_COMMIT: "{commit}"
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
      - name: Install a software Vulkan driver
        run: sudo apt-get update && sudo apt-get install -y --no-install-recommends mesa-vulkan-drivers libvulkan1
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
