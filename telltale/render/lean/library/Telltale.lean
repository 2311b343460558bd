import Telltale.Certificates
import Telltale.Rules
import Telltale.Table
