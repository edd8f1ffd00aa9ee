#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

namespace osmroute::test {

/// The extract that comes with the project.
std::filesystem::path helsinki();

/// Helsinki, then the PBF files in ../shared/maps. Where there are none, one absent file stands for them.
std::vector<std::filesystem::path> real_extracts();

/// The extract's map, with all of `kProfiles`. It is kept in the build folder until the tests are built again.
std::filesystem::path prepared(const std::filesystem::path& extract);

/// Runs a test on each real extract, which is `GetParam()`. Derive a suite from it, then:
///
///     INSTANTIATE_TEST_SUITE_P(Real, Suite, testing::ValuesIn(real_extracts()), extract_name);
class RealMapTest : public testing::TestWithParam<std::filesystem::path> {
  protected:
    void SetUp() override;
};

std::string extract_name(const testing::TestParamInfo<std::filesystem::path>& extract);

}  // namespace osmroute::test
